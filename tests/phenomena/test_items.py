import pandas as pd

from goed import phenomena
from goed.lexicon import dictionary
from goed.phenomena.causative import TABLE_2, VERBS
from goed.phenomena.past import irregulars


def test_the_verb_table_agrees_with_haga_et_al(data):
    published = pd.read_csv(data / "reference/haga-2024/verbs.csv", keep_default_na=False)
    for row in published.itertuples():
        verb = irregulars()[row.base]
        ours = (verb.past, verb.base_ed, verb.past_ed, verb.verb_class, verb.real_words)
        assert ours == (
            row.past,
            row.base_ed,
            row.past_ed,
            row.bybee_slobin_class,
            row.real_word_errors,
        )


def test_the_causative_verbs_are_those_of_table_2(data):
    published = pd.read_csv(data / "reference/onnis-2002/table2.csv")
    classes = {"V1": "alternating", "V2": "intransitive only", "V3": "transitive only"}
    assert {
        row.verb: (row.transitive, row.intransitive) for row in published.itertuples()
    } == TABLE_2
    assert {row.verb: classes[row.category] for row in published.itertuples()} == VERBS


def test_every_real_candidate_has_two_foils_that_are_non_words_of_its_length():
    items = phenomena.items().query("phenomenon == 'past' and context == 0")
    foils = items[items["role"] == "foil"]
    assert (foils["outcome"].str.len() == foils["foil_of"].str.len()).all()
    assert not foils["outcome"].isin(dictionary().keys()).any()
    counts = foils.groupby(["lemma", "foil_of"]).size()
    real = items[~items["role"].isin(["foil", "stem"])]
    assert counts.to_dict() == dict.fromkeys(zip(real["lemma"], real["outcome"], strict=True), 2)


def test_auxiliaries_no_change_verbs_and_real_words_stand_apart():
    items = phenomena.items().query("phenomenon == 'past' and context == 0 and role != 'foil'")
    apart = items.set_index(["lemma", "outcome"])["apart"]
    assert apart["go", "goed"] == apart["fall", "falled"] == ""
    assert apart["fall", "felled"] == apart["see", "saw"] == "real word"
    assert (apart["hit", "hitted"], apart["get", "getted"]) == ("no change", "auxiliary")
