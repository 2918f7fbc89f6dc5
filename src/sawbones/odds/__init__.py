"""Exact chances, from running the real rules over every way the dice can fall."""

from sawbones.odds.forecast import Forecast, forecast
from sawbones.odds.report import Odds, odds

__all__ = ["Forecast", "Odds", "forecast", "odds"]
