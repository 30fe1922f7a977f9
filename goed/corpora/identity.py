"""Which child each transcript is of. Current CHAT files give no name, so the path must tell."""

import re
from pathlib import PurePosixPath

import pandas as pd

AGE_OR_DATE = re.compile(r"\d{6,8}\D*|\d+[-_.;]\d+.*")
SESSION = re.compile(
    r"session|visit|tape|rec|recording|file|transcript|day|week|first|second|third|.?"
)
# Corpora of one child, whose files lie in a folder with the corpus's name.
ONLY_CHILD = {"braunwald": "Laura", "kuczaj": "Abe", "suppes": "Nina"}


def _folder(path: PurePosixPath) -> PurePosixPath:
    """The folder that holds a child's files. One such as `0diary` belongs to the folder above."""
    return path.parent.parent if re.match(r"0\D", path.parent.name) else path.parent


def _holds_several(files: pd.DataFrame) -> bool:
    """Do the headers show that these files are of more than one child?"""
    sexes = files["sex"][files["sex"] != ""].value_counts(normalize=True)
    return bool(files["cross_sectional"].any() or (len(sexes) > 1 and sexes.max() <= 0.9))


def _from_path(path: PurePosixPath, several: bool, stems_recur: bool) -> tuple[str, str, str]:
    """A key, a name, and the kind of evidence."""
    folder, stem = _folder(path), path.stem.lower()
    place = folder.name.partition(".")[0]
    by_age = bool(re.match(r"\d", place))  # as in NewEngland/14/01.cha
    name = re.sub(r"(?<=[a-z]{3})[-_ ]*\d+[a-z]?$", "", stem)  # amy1, walter2b
    word = re.sub(r"[-_ ]*\d.*", "", stem)
    numbered = bool(SESSION.fullmatch(word))
    if AGE_OR_DATE.fullmatch(stem) or (
        not by_age and word and place.lower() in (word, stem.partition("-")[0])
    ):
        return str(folder), place, "folder"
    if numbered and not (several or (by_age and stems_recur)):
        return str(folder), place, "folder"
    if numbered or word in ("child", "subject", "participant", "kid"):
        return (
            (stem, stem, "file name")
            if by_age
            else (f"{folder}/{stem}", f"{place}/{stem}", "file name")
        )
    return name, name, "file name"


def children(transcripts: pd.DataFrame) -> pd.DataFrame:
    """Each transcript's `child`, unique within its corpus, and what it was `identified_by`."""
    paths = transcripts["file"].map(PurePosixPath)
    table = transcripts.assign(
        corpus=transcripts["corpus"].str.lower(),
        folder=paths.map(_folder).map(str),
        stem=[path.stem for path in paths],
    )
    several = {place: _holds_several(files) for place, files in table.groupby(["corpus", "folder"])}
    recur = table.groupby(["corpus", "stem"])["folder"].transform("nunique") > 1
    table[["key", "name", "identified_by"]] = [
        _from_path(path, several[row.corpus, row.folder], recurs)
        if path.suffix.lower() == ".cha"
        else (
            row.child_id or row.file,
            f"child {row.child_id}" if row.child_id else row.stem,
            "header" if row.child_id else "whole file",
        )
        for row, path, recurs in zip(table.itertuples(), paths, recur, strict=True)
    ]
    # A name in the headers speaks for the unnamed files beside it, unless there are several.
    given = table["child"].mask(table["child"] == "").groupby([table["corpus"], table["key"]])
    alone = given.transform("nunique") == 1
    named = table["child"].mask(alone, given.transform("first"))
    # Two children of a cross-sectional study may share a name, so paths still tell them apart.
    by_path = alone & (table["child_id"].ne("") | table["cross_sectional"])
    table["key"] = table["key"].mask((named != "") & ~by_path, named.str.lower())
    table.loc[named != "", ["name", "identified_by"]] = pd.DataFrame(
        {"name": named, "identified_by": "header"}
    )
    name = table.groupby(["corpus", "key"])["name"].transform("first")
    name = name.mask(
        name.str.lower() == table["corpus"], table["corpus"].map(ONLY_CHILD).fillna(name)
    )
    shared = table["key"].groupby([table["corpus"], name.str.lower()]).transform("nunique") > 1
    return table.assign(child=name.mask(shared, name + " (" + table["key"] + ")"))[
        ["child", "identified_by"]
    ]
