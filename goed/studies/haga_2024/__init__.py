"""Haga et al. (2024), reproduced, with the controls that the paper lacks."""

from goed.studies.haga_2024.study import reproduce_haga

__all__ = ["reproduce_haga"]
