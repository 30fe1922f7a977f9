import io
import json
import re
import tarfile
import warnings
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import INPUTS, transcript, write
from rustling.chat import CHAT

import goed
from goed.corpora import chat, main_tier, reading, sources

JOINTS_AND_DRAWLS = str.maketrans("+", "_", ":^")  # marks that rustling leaves in words
EXPECTED = json.loads((INPUTS / "expected.json").read_text())


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" not in EXPECTED[name]])
def test_awkward_inputs_give_their_answers(name):
    summary, expected = goed.read(INPUTS / name).summary(), dict(EXPECTED[name])
    for verb, frames in expected.pop("frames_heard", {}).items():
        assert summary["frames_heard"].get(verb, dict.fromkeys(frames, 0)) == frames
    assert summary["age_months"] == pytest.approx(expected.pop("age_months"), abs=0.05)
    assert {key: summary[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("name", "cause"), [("empty.cha", "empty"), ("login_page.zip", "web page")]
)
def test_a_refusal_names_the_file_and_the_cause(name, cause):
    with pytest.raises(goed.GoedError, match=f"{name}.*{cause}"):
        goed.read(INPUTS / name)


def test_every_speaker_is_kept_as_spoken_with_file_and_line():
    path = write(
        "a.cha", "*CHI:\tit goed [: went] .", "%com:\ta\n\tb", "(be)cause it <did n> [//] went ."
    )
    corpus = goed.read(path)
    said = corpus.utterances[["line", "speaker", "group", "text"]].values.tolist()
    assert said == [[7, "CHI", "target", "it goed"], [10, "MOT", "adult", "cause it went"]]
    assert list(corpus.transcripts["file"]) == [f"{Path.cwd().name}/a.cha"]


@pytest.mark.parametrize("edition", ["Eve-mor-2012", "Eve-mor-2018", "Eve-ud-2026"])
def test_tagged_words_agree_with_rustling(data, edition):
    agreed = []
    with tarfile.open(data / f"transcripts/editions/{edition}.tar.xz") as tar:
        files = [
            tar.extractfile(each).read().decode() for each in tar if each.name.endswith(".cha")
        ]
    for text in files[:5]:
        with warnings.catch_warnings(action="ignore"):
            theirs = CHAT.from_strs([text], strict=False).utterances()
        main_tiers = [n for n, line in enumerate(text.split("\n"), 1) if line.startswith("*")]
        by_line = dict(zip(main_tiers, (u for u in theirs if u.participant), strict=True))
        for line, _, _, ours in chat.read(text)[0].utterances:
            if (tokens := by_line[line].tokens) and "[: " not in by_line[line].annotated:
                spoken = [
                    t.word.lower().translate(JOINTS_AND_DRAWLS)
                    for t in tokens
                    if t.word[:1].isalpha()
                ]
                agreed.append(
                    spoken == [t.word for t in ours.sentence.tokens if t.word[:1].isalpha()]
                )
    assert len(agreed) > 5000
    assert all(agreed)


WORDS = st.lists(st.sampled_from(["the", "Dog", "didn't", "go", "went"]), min_size=1, max_size=6)
UNHEARD = [
    "&-um",
    "&=laughs",
    "(.)",
    "0is",
    "xxx",
    "<no no> [/]",
    "oops [//]",
    "[=! sings]",
    "[?]",
    "+<",
]


@given(WORDS, st.lists(st.sampled_from(UNHEARD), min_size=6, max_size=6))
def test_codes_between_words_change_no_word(words, codes):
    tier = " ".join(f"{word} {code}" for word, code in zip(words, codes, strict=False))
    assert main_tier.parse(f"{tier} .")[0] == main_tier.parse(" ".join(words) + " .")[0] == words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(encoding, ending):
    text = transcript("the café closed „ didn’t it ? \x151_2\x15").replace("\n", ending)
    Path("a.cha").write_bytes(text.encode(encoding))
    assert list(goed.read("a.cha").utterances["text"]) == ["the café closed didn't it"]


def test_a_zip_inside_a_zip_is_read_and_a_repeat_counts_once():
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("../one.cha", transcript("he ran ."))
        archive.writestr("two.cha", transcript("he fell ."))
    with zipfile.ZipFile("outer.zip", "w") as archive:
        archive.writestr("inner.zip", inner.getvalue())
    summary = goed.read("outer.zip", write("copy.cha", "he fell .")).summary()
    assert summary["past_heard"] == {"fell": 1, "ran": 1}
    assert summary["skipped"][0]["reason"] == "it repeats outer.zip/inner.zip/two.cha"


def test_bad_files_are_named_and_lose_nothing_else():
    write("all/good.cha", "he ran .")
    write("all/age.cha", "he fell .", age="two")
    Path("all/ages.csv").write_text("name,age\nPip,2\n")
    Path("all/cut.zip").write_bytes(b"PK\x03\x04 cut short")
    Path("all/gone.cha").symlink_to("nowhere")
    Path("all/loop").symlink_to(".")
    summary = goed.read("all").summary()
    assert summary["past_heard"] == {"ran": 1}
    failed = {each["file"] for each in summary["skipped"] if each["failed"]}
    assert failed == {"all/age.cha", "all/ages.csv", "all/cut.zip", "all/gone.cha"}


@pytest.mark.parametrize("limit", ["MAX_TRANSCRIPT", "MAX_ARCHIVE"])
def test_input_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(sources, limit, 100)
    with zipfile.ZipFile("big.zip", "w") as archive:
        archive.writestr(f"{limit}.cha", transcript("he ran ."))
    with pytest.raises(goed.GoedError, match="Split it"):
        goed.read("big.zip")


def test_the_cache_follows_content(monkeypatch):
    first = goed.read(write("a.cha", "he sat ."))
    assert goed.read(write("a.cha", "he ate .")).summary()["past_heard"] == {"ate": 1}
    monkeypatch.setattr(reading, "tabulate", None)
    again = goed.read(write("a.cha", "he sat ."))
    for table in ("transcripts", "utterances", "events"):
        pd.testing.assert_frame_equal(getattr(again, table), getattr(first, table))


def test_the_editions_of_eve_agree_and_count_once_together(data):
    editions = sorted((data / "transcripts/editions").iterdir())
    summaries = [goed.read(each).summary() for each in editions]
    counts = pd.DataFrame((s["adult_words"], sum(s["past_heard"].values())) for s in summaries)
    assert ((counts.max() / counts.min() - 1) <= [0.03, 0.1]).all()
    # The errors differ as the files do: a plain search finds these. The last edition is revised.
    for form, tokens in {"falled": [13, 13, 10], "goed": [8, 8, 6], "comed": [3, 3, 2]}.items():
        assert [each["child_errors"][form] for each in summaries] == tokens
    assert len(goed.read(*editions).transcripts) == 20


def test_every_valid_chat_file_loads_or_holds_no_speech(data):
    corpus = goed.read(data / "transcripts/formats/testchat-good.tar.xz")
    skipped = corpus.skipped[corpus.skipped["file"].str.endswith(".cha")]
    assert len(corpus.transcripts) + len(skipped) == 341
    assert skipped["reason"].str.match("it holds no speech|it repeats").all()


def test_no_line_of_a_transcript_is_dropped_in_silence():
    Path("a.cha").write_text(
        transcript("he ran .", "he sat .").replace("*MOT:\the sat", " *MOT: he sat")
    )
    assert list(goed.read("a.cha").utterances["text"]) == ["he ran", "he sat"]
    Path("a.cha").write_text(transcript("he ran\nand fell ."))
    with pytest.raises(goed.GoedError, match="line 8 is no header or tier"):
        goed.read("a.cha")


def test_no_pattern_has_a_possessive_group():
    """Python 3.11.2 matches them wrongly, and the tests may run on a later one."""
    files = Path(goed.__file__).parent.rglob("*.py")
    assert [f.name for f in files if re.search(r"\)[*+?]\+", f.read_text(encoding="utf-8"))] == []
