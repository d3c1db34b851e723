"""A story for each bAbI task, and two that are in none. Their names, places and things are mostly new to the models."""

from typing import NamedTuple


class Example(NamedTuple):
    english: str
    french: str
    sentences: str
    question: str
    answer: str | None

    @property
    def story(self) -> str:
        return self.sentences.replace(". ", ".\n")


# fmt: off
EXAMPLES = {
    "1": Example(
        "One fact", "Un seul fait",
        "Zoé went to the library. Karim moved to the market. Zoé travelled to the harbour. Inès went to the library.",
        "Where is Zoé?", "harbour",
    ),
    "2": Example(
        "Two facts", "Deux faits",
        "Zoé went to the library. Karim picked up the lantern. Zoé took the ledger. Karim moved to the cellar. "
        "Zoé travelled to the town hall. Zoé put down the ledger. Zoé went to the harbour. Karim went to the market.",
        "Where is the ledger?", "town hall",
    ),
    "3": Example(
        "Three facts", "Trois faits",
        "Inès picked up the violin. Inès went to the studio. Karim went to the theatre. Inès moved to the station. "
        "Inès travelled to the theatre. Inès dropped the violin. Inès went to the café.",
        "Where was the violin before the theatre?", "station",
    ),
    "4": Example(
        "Relations between two", "Relations à deux",
        "The bakery is north of the fountain. The chapel is south of the fountain.",
        "What is the fountain south of?", "bakery",
    ),
    "5": Example(
        "Relations between three", "Relations à trois",
        "Léo took the parcel. Léo gave the parcel to Aïcha. Noé went to the depot. Aïcha handed the parcel to Noé.",
        "Who gave the parcel to Noé?", "Aïcha",
    ),
    "6": Example(
        "Yes or no", "Oui ou non",
        "Maël went to the orchard. Inès got the ladder. Maël moved to the barn. Inès went to the orchard.",
        "Is Maël in the orchard?", "no",
    ),
    "7": Example(
        "Counting", "Compter",
        "Aïcha took the compass. Aïcha grabbed the rope. Léo got the map. Aïcha picked up the torch. "
        "Aïcha gave the rope to Léo.",
        "How many objects is Aïcha carrying?", "two",
    ),
    "8": Example(
        "Lists", "Listes",
        "Noé picked up the brush. Noé got the bucket. Zoé took the hammer. Noé grabbed the sponge. "
        "Noé dropped the bucket.",
        "What is Noé carrying?", "brush,sponge",
    ),
    "9": Example(
        "Negation", "Négation",
        "Karim is in the workshop. Zoé is not in the yard. Karim is no longer in the workshop. Zoé went to the attic.",
        "Is Karim in the workshop?", "no",
    ),
    "10": Example(
        "Uncertainty", "Incertitude",
        "Inès went to the museum. Léo is in the pool. Inès is either in the clinic or the bookshop.",
        "Is Inès in the bookshop?", "maybe",
    ),
    "11": Example(
        "Pronouns", "Pronoms",
        "Aïcha went to the pharmacy. Then she moved to the bank. Maël went to the stadium. "
        "After that he travelled to the beach.",
        "Where is Aïcha?", "bank",
    ),
    "12": Example(
        "Conjunction", "Conjonction",
        "Zoé and Karim went to the forest. Léo and Zoé moved to the lake. Noé and Inès went to the castle.",
        "Where is Karim?", "forest",
    ),
    "13": Example(
        "Plural pronouns", "Pronoms pluriels",
        "Maël and Inès went to the mill. Afterwards they moved to the bridge. Léo and Noé travelled to the farm. "
        "Then they went to the quarry.",
        "Where is Inès?", "bridge",
    ),
    "14": Example(
        "Time", "Temps",
        "This afternoon Léo went to the dentist. Yesterday Léo travelled to the airport. "
        "Zoé went to the gym this morning. This morning Léo moved to the hotel.",
        "Where was Léo before the dentist?", "hotel",
    ),
    "15": Example(
        "Deduction", "Déduction",
        "Cats are afraid of wolves. Minou is a cat. Mice are afraid of cats. Pipo is a mouse. "
        "Wolves are afraid of sheep.",
        "What is Minou afraid of?", "wolf",
    ),
    "16": Example(
        "Induction", "Induction",
        "Coco is a parrot. Bulle is a carp. Coco is blue. Bulle is orange. Kiwi is a parrot.",
        "What color is Kiwi?", "blue",
    ),
    "17": Example(
        "Positions", "Positions",
        "The clock is above the old stove. The window is to the left of the clock.",
        "Is the old stove to the right of the window?", "yes",
    ),
    "18": Example(
        "Sizes", "Tailles",
        "The thimble fits inside the teapot. The wardrobe is bigger than the basket. "
        "The basket is bigger than the teapot.",
        "Does the basket fit in the thimble?", "no",
    ),
    "19": Example(
        "Paths", "Chemins",
        "The forge is west of the square. The inn is east of the square. The well is north of the inn. "
        "The stable is south of the forge.",
        "How do you go from the square to the well?", "e,n",
    ),
    "20": Example(
        "Motives", "Motivations",
        "Karim is bored. Aïcha is thirsty. Karim went to the garden. Aïcha went to the kitchen.",
        "Why did Aïcha go to the kitchen?", "thirsty",
    ),
    "mixed": Example(
        "Several tasks in one story", "Plusieurs tâches dans un récit",
        "Zoé is tired. The inn is north of the bridge. Zoé took the key. Zoé gave the key to Karim. Coco is a parrot. "
        "Karim and Léo went to the inn. Zoé went to the bedroom. The key fits inside the jar.",
        "Where is the key?", "inn",
    ),
    "absent": Example(
        "Someone who is not in the story", "Une personne absente du récit",
        "Zoé went to the library. Karim moved to the market.",
        "Where is Margot?", None,
    ),
}
# fmt: on
