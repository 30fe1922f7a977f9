"""The credit that TalkBank's ground rules ask for."""

from collections.abc import Iterable

CHILDES = "MacWhinney (2000), The CHILDES Project, 3rd edition"
CORPORA = {
    "bates": "Bates, Bretherton & Snyder (1988)",
    "belfast": "Henry (1995)",
    "bloom": "Bloom (1970); Bloom, Hood & Lightbown (1974)",
    "bloom73": "Bloom (1973)",
    "braunwald": "Braunwald (1971)",
    "brent": "Brent & Siskind (2001)",
    "brown": "Brown (1973)",
    "gleason": "Bellinger & Gleason (1982)",
    "kuczaj": "Kuczaj (1977)",
    "newengland": "Ninio et al. (1994)",
    "ornat": "López Ornat (1994)",
    "post": "Demetras, Post & Snow (1986)",
    "suppes": "Suppes (1974)",
    "thomas": "Lieven, Salomo & Tomasello (2009)",
    "warren": "Warren-Leubecker (1982)",
}


def citations(corpora: Iterable[str]) -> list[str]:
    unlisted = "see the corpus's page at TalkBank"
    return [CHILDES, *(f"{name}: {CORPORA.get(name.lower(), unlisted)}" for name in corpora)]
