"""Game time in words. The campaign starts on day 1 at 00:00."""

from sawbones.model.terms import DAY, HOUR


def day_of(minutes: int) -> int:
    return minutes // DAY + 1


def start_of(day: int) -> int:
    return (day - 1) * DAY


def time_of_day(minutes: int) -> str:
    hour, minute = divmod(minutes % DAY, HOUR)
    return f"{hour:02}:{minute:02}"


def moment(minutes: int) -> str:
    return f"day {day_of(minutes)} at {time_of_day(minutes)}"


def duration(minutes: int) -> str:
    days, rest = divmod(minutes, DAY)
    hours, rest = divmod(rest, HOUR)
    parts = [(days, "day" if days == 1 else "days"), (hours, "h"), (rest, "min")]
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 min"
