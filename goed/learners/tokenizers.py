"""From text to symbols: characters, bytes, phonemes or subwords.

Text is taken as it is heard, in lower case and without punctuation. Each alphabet is closed, so
any probe can be scored, whether or not its symbols were ever heard.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import Literal, Protocol, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from goed import lexicon, spelling

Name: TypeAlias = Literal["characters", "bytes", "phonemes", "bpe", "divided"]
SUBWORD_NAMES = ("bpe", "divided")
SUBWORDS = 8192
END, MASK, SPACE, OTHER = range(4)  # the end of one utterance is the start of the next


def _unjoined(text: str) -> str:
    """A compound's joints are silent."""
    return text.replace("_", " ").replace("-", " ")


class Scoreable(Protocol):
    """What the scorer needs of a tokenizer, ours or a pretrained model's."""

    start: list[int]
    mask: int

    @property
    def word_ends(self) -> NDArray[np.bool_]:
        """Which symbols show that the word before them is over."""

    def encode(self, text: str) -> list[int]: ...

    def close(self, sentence: str, masked: bool) -> list[int]:
        """A whole sentence's symbols, with whatever ends it."""


class Tokenizer:
    """Words are spelled one at a time, with a space between them."""

    size: int
    mask = MASK
    between = (SPACE,)

    def __init__(self) -> None:
        self.start = [END]
        self._spelled: dict[str, list[int]] = {}

    def spell(self, word: str) -> Iterable[int]:
        raise NotImplementedError

    @cached_property
    def word_ends(self) -> NDArray[np.bool_]:
        return np.isin(np.arange(self.size), [END, SPACE])

    def _word(self, word: str) -> list[int]:
        """With the space before it. A compound is spelled as its parts."""
        if word not in self._spelled:
            parts = _unjoined(word).split()
            self._spelled[word] = [s for part in parts for s in (*self.between, *self.spell(part))]
        return self._spelled[word]

    def encode(self, text: str) -> list[int]:
        spelled = map(self._word, spelling.words(text.lower()))
        return list(chain.from_iterable(spelled))[len(self.between) :]

    def close(self, sentence: str, masked: bool = False) -> list[int]:
        return [*self.encode(sentence), END]

    def utterances(self, texts: pa.Array) -> NDArray[np.int32]:
        """A stream's utterances end to end, each followed by `END`."""
        split = pc.split_pattern(texts, " ")
        words = split.flatten().dictionary_encode()
        spellings = pa.array(map(self._word, words.dictionary.to_pylist()), pa.list_(pa.int32()))
        spelled = spellings.take(words.indices)
        edges = spelled.offsets.to_numpy()[split.offsets.to_numpy()]
        symbols = np.insert(spelled.flatten().to_numpy(), edges[1:], END)
        firsts = (edges[:-1] + np.arange(len(texts)))[np.diff(edges) > 0]
        return np.delete(symbols, firsts) if self.between else symbols


class Characters(Tokenizer):
    size = 32
    codes = {letter: code for code, letter in enumerate("abcdefghijklmnopqrstuvwxyz'", OTHER + 1)}

    def spell(self, word: str) -> Iterable[int]:
        return (self.codes.get(letter, OTHER) for letter in word)


class Bytes(Tokenizer):
    """UTF-8, for languages with other letters."""

    size = OTHER + 1 + 256

    def spell(self, word: str) -> Iterable[int]:
        return (OTHER + 1 + byte for byte in word.encode())


class Phonemes(Tokenizer):
    codes = {sound: code for code, sound in enumerate(lexicon.PHONEMES, OTHER + 1)}
    size = OTHER + 1 + len(codes)

    def spell(self, word: str) -> Iterable[int]:
        return (self.codes.get(sound, OTHER) for sound in lexicon.pronounce_word(word))


class Subwords(Tokenizer):
    """Byte-level BPE. A word's first piece carries its space."""

    between = ()  # type: ignore[assignment]

    def __init__(self, vocabulary: str) -> None:
        import tokenizers

        super().__init__()
        self.bpe = tokenizers.Tokenizer.from_str(vocabulary)
        self.size = self.bpe.get_vocab_size()

    def spell(self, word: str) -> Iterable[int]:
        return self.bpe.encode(word).ids

    @cached_property
    def word_ends(self) -> NDArray[np.bool_]:
        return np.array([i == END or self.bpe.id_to_token(i)[0] == "Ġ" for i in range(self.size)])


def fit(name: str, texts: Iterable[str], pieces: int = SUBWORDS) -> str:
    """A subword vocabulary, as JSON. `divided` keeps a final -ed apart from what precedes it."""
    import tokenizers
    from tokenizers import pre_tokenizers as pre

    bpe = tokenizers.Tokenizer(tokenizers.models.BPE())
    divide = [pre.Split(tokenizers.Regex("(?<=[a-z]{2})ed$"), "isolated")] * (name == "divided")
    bpe.pre_tokenizer = pre.Sequence([pre.ByteLevel(add_prefix_space=True), *divide])
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=pieces,
        special_tokens=["<end>", "<mask>"],
        initial_alphabet=pre.ByteLevel.alphabet(),
        show_progress=False,
    )
    bpe.train_from_iterator(map(_unjoined, texts), trainer)
    return bpe.to_str()


def build(name: Name, vocabulary: str | None = None) -> Tokenizer:
    if name not in SUBWORD_NAMES:
        return {"characters": Characters, "bytes": Bytes, "phonemes": Phonemes}[name]()
    if vocabulary is None:
        raise ValueError(f"the {name} tokenizer needs a vocabulary, which tokenizers.fit makes")
    return Subwords(vocabulary)
