"""The colours of marks. Each reads on the light and on the dark background; those of text are in `assets/base.css`."""

# Picked to stay apart under simulated protanopia, deuteranopia and tritanopia. With more themes than colours,
# names carry the meaning and colours only tell neighbours apart.
CATEGORIES = (
    "#4c72b0",
    "#e38e21",
    "#2fa388",
    "#c7492c",
    "#b69ad7",
    "#994178",
    "#38adf4",
    "#b2a84b",
    "#ee8eba",
    "#7f5a40",
    "#5d9a58",
    "#6d68cd",
)
SEQUENCE = ("#3b4a9e", "#3566ad", "#2f82ae", "#2a9ca1", "#46b086", "#82bc5d", "#bdbd3c", "#e8b020")
"""From early to late, growing lighter."""
NEUTRAL = "#94979d"


def category_colour(index: int) -> str:
    return CATEGORIES[index % len(CATEGORIES)]
