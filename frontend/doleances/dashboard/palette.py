"""The colours of marks. Each reads on the light and on the dark background; those of text are in `assets/base.css`."""

# The first six stay apart under the three common colour blindnesses. With more themes than colours,
# names carry the meaning and colours only tell neighbours apart.
CATEGORIES = (
    "#2f74c0",
    "#e08a1e",
    "#1f9e89",
    "#c9482f",
    "#a98fe0",
    "#963f78",
    "#56b4e9",
    "#a6a02c",
    "#e07ba6",
    "#9c7044",
    "#47894f",
    "#6a62c6",
)
SEQUENCE = ("#3b4a9e", "#3566ad", "#2f82ae", "#2a9ca1", "#46b086", "#82bc5d", "#bdbd3c", "#e8b020")
"""From early to late, growing lighter."""
NEUTRAL = "#94979d"


def category_colour(index: int) -> str:
    return CATEGORIES[index % len(CATEGORIES)]
