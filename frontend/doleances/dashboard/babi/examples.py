"""A story for each bAbI task, in words that all three models know, and three that only the default one can read."""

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
        "Sandra went to the office. Daniel moved to the garden. Sandra travelled to the hallway. "
        "Mary went to the office.",
        "Where is Sandra?", "hallway",
    ),
    "2": Example(
        "Two facts", "Deux faits",
        "Sandra went to the office. Daniel picked up the milk. Sandra took the apple. Daniel moved to the hallway. "
        "Sandra travelled to the garden. Sandra put down the apple. Sandra went to the bedroom. "
        "Daniel went to the kitchen.",
        "Where is the apple?", "garden",
    ),
    "3": Example(
        "Three facts", "Trois faits",
        "John picked up the milk. John went to the office. Mary went to the kitchen. John moved to the hallway. "
        "John travelled to the kitchen. John dropped the milk. John went to the garden.",
        "Where was the milk before the kitchen?", "hallway",
    ),
    "4": Example(
        "Relations between two", "Relations à deux",
        "The hallway is north of the office. The bathroom is south of the office. The garden is east of the hallway.",
        "What is the office south of?", "hallway",
    ),
    "5": Example(
        "Relations between three", "Relations à trois",
        "Jeff took the apple. Jeff gave the apple to Mary. Bill went to the hallway. Mary handed the apple to Bill.",
        "Who gave the apple to Bill?", "Mary",
    ),
    "6": Example(
        "Yes or no", "Oui ou non",
        "Daniel went to the garden. Sandra got the apple. Daniel moved to the office. Sandra went to the garden.",
        "Is Daniel in the garden?", "no",
    ),
    "7": Example(
        "Counting", "Compter",
        "Sandra took the milk. Sandra grabbed the apple. John went to the garden. Sandra picked up the football. "
        "Sandra gave the apple to John.",
        "How many objects is Sandra carrying?", "two",
    ),
    "8": Example(
        "Lists", "Listes",
        "John picked up the apple. John got the football. Mary went to the office. John grabbed the milk. "
        "John dropped the football.",
        "What is John carrying?", "apple,milk",
    ),
    "9": Example(
        "Negation", "Négation",
        "Daniel is in the office. Mary is not in the garden. Daniel is no longer in the office. "
        "Mary went to the hallway.",
        "Is Daniel in the office?", "no",
    ),
    "10": Example(
        "Uncertainty", "Incertitude",
        "Julie went to the school. Fred is in the office. Julie is either in the cinema or the park.",
        "Is Julie in the park?", "maybe",
    ),
    "11": Example(
        "Pronouns", "Pronoms",
        "Sandra went to the kitchen. Then she moved to the office. John went to the garden. "
        "After that he travelled to the hallway.",
        "Where is Sandra?", "office",
    ),
    "12": Example(
        "Conjunction", "Conjonction",
        "Mary and John went to the garden. Daniel and Mary moved to the kitchen. "
        "Sandra and Daniel went to the office.",
        "Where is John?", "garden",
    ),
    "13": Example(
        "Plural pronouns", "Pronoms pluriels",
        "Daniel and Sandra went to the office. Afterwards they moved to the garden. "
        "John and Mary travelled to the kitchen. Then they went to the hallway.",
        "Where is Sandra?", "garden",
    ),
    "14": Example(
        "Time", "Temps",
        "This afternoon Fred went to the park. Yesterday Fred travelled to the cinema. "
        "Julie went to the office this morning. This morning Fred moved to the school.",
        "Where was Fred before the park?", "school",
    ),
    "15": Example(
        "Deduction", "Déduction",
        "Cats are afraid of wolves. Winona is a cat. Mice are afraid of cats. Emily is a mouse. "
        "Wolves are afraid of sheep.",
        "What is Winona afraid of?", "wolf",
    ),
    "16": Example(
        "Induction", "Induction",
        "Greg is a swan. Lily is a frog. Greg is white. Lily is green. Julius is a swan.",
        "What color is Julius?", "white",
    ),
    "17": Example(
        "Positions", "Positions",
        "The red sphere is above the blue square. The triangle is to the left of the red sphere.",
        "Is the blue square to the right of the triangle?", "yes",
    ),
    "18": Example(
        "Sizes", "Tailles",
        "The chocolate fits inside the box. The chest is bigger than the suitcase. "
        "The suitcase is bigger than the box.",
        "Does the suitcase fit in the chocolate?", "no",
    ),
    "19": Example(
        "Paths", "Chemins",
        "The kitchen is west of the hallway. The office is east of the hallway. The garden is north of the office. "
        "The bathroom is south of the kitchen.",
        "How do you go from the hallway to the garden?", "e,n",
    ),
    "20": Example(
        "Motives", "Motivations",
        "Yann is bored. Antoine is thirsty. Yann went to the garden. Antoine went to the kitchen.",
        "Why did Antoine go to the kitchen?", "thirsty",
    ),
    "names": Example(
        "New names, places and things", "Autres noms, lieux et objets",
        "Zoé went to the library. Karim picked up the lantern. Zoé took the ledger. Karim moved to the cellar. "
        "Zoé travelled to the town hall. Zoé put down the ledger. Zoé went to the harbour.",
        "Where is the ledger?", "town hall",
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
