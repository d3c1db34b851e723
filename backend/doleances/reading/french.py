"""The usual notices and refusals in French. A workspace stores them in English, so they are translated when shown."""

import re

_AGAIN = "Exportez-le de nouveau."
_FRENCH = {
    r"Skipped (\S+) lines? above the header.": "Lignes ignorées au-dessus de l’en-tête : {}.",
    r"Skipped (\S+) rows? repeating the header.": "Lignes ignorées parce qu’elles répètent l’en-tête : {}.",
    r"Skipped the row under the header": "La ligne d’unités ou de consignes, sous l’en-tête, est ignorée.",
    r"Skipped the last row": "La dernière ligne, celle des totaux ou d’une note, est ignorée.",
    r"The first (\d) rows were read as the header": "Les {} premières lignes ont été lues comme l’en-tête.",
    r"The file has no header": "Le fichier n’a pas d’en-tête : sa première ligne est lue comme une réponse.",
    r"The first line was read as the column's title": (
        "La première ligne est lue comme le titre de la colonne. Si c’est une réponse, ajoutez un titre au-dessus."
    ),
    r"The text was read as (\S+)\. ": "Le texte a été lu en {}. Si les accents sont faux, enregistrez-le en UTF-8.",
    r"The sheet (.+) was read, and not": "Seule la feuille {} a été lue. Une autre peut être choisie à l’import.",
    r"Moderators rejected (\S+) rows?,": "Lignes rejetées par la modération, écartées par défaut : {}.",
    r"Cells are missing on (\S+) lines?, first on line (\d+)": (
        "Lignes incomplètes : {}, dont la ligne {}. Leurs cellules manquantes comptent comme vides. "
        "Cherchez-y un saut de ligne dans une cellule sans guillemets."
    ),
    r"The dates of (.+) can be read in two ways, and were read with the day": (
        "Les dates de {} sont ambiguës, et ont été lues jour en premier. Si c’est faux, écrivez-les 2019-01-31."
    ),
    r"The dates of (.+) can be read in two ways, and were read with the month": (
        "Les dates de {} sont ambiguës, et ont été lues mois en premier. Si c’est faux, écrivez-les 2019-01-31."
    ),
    r"In (.+), (\S+) values? could not be read as .+ row (\d+)": (
        "Valeurs illisibles dans {}, comptées comme vides : {}, dont celle de la ligne {}."
    ),
    r"The list of records has no closing bracket": (
        "La liste n’a pas de crochet fermant. Tout a été lu, mais le fichier est peut-être tronqué."
    ),
    r"The file (?:is empty|holds no records)": f"Le fichier est vide. {_AGAIN}",
    r"The file has a header but no rows": f"Le fichier a un en-tête, mais aucune ligne. {_AGAIN}",
    r"The (?:file|Parquet file|workbook) is damaged": f"Le fichier est abîmé ou tronqué. {_AGAIN}",
    r"The file is not text": (
        "Ce fichier n’est pas du texte, ou mêle l’UTF-8 à un autre encodage, comme deux exports mis bout à bout. "
        "Exportez-le de nouveau, ou ouvrez-le dans un tableur et enregistrez-le en XLSX."
    ),
    r"Each row lies whole in the first column": (
        "Chaque ligne tient tout entière dans la première colonne, comme quand un tableur ouvre un CSV avec le mauvais "
        "séparateur. Donnez l’export d’origine, sans l’ouvrir."
    ),
    r"This is an old Office file|The workbook has a password": (
        "C’est un ancien fichier Office, ou un classeur protégé. Enregistrez-le en XLSX, sans mot de passe."
    ),
    r"This is .+, which cannot be read": "Ce format ne peut pas être lu. Enregistrez les réponses en CSV ou en XLSX.",
    r"The archive holds (?:no table|another archive)": (
        "Aucun tableau n’a été trouvé dans ce fichier. Donnez un fichier CSV, XLSX, ODS, JSON ou Parquet."
    ),
    r"The archive holds several tables": "L’archive contient plusieurs tableaux. Décompressez-la, et donnez-en un.",
    r"Line (\d+) has (\d+) cells, but the header has (\d+)": (
        "La ligne {} a {} cellules, et l’en-tête {}. Mettez entre guillemets le texte qui contient le séparateur, "
        "ou exportez de nouveau le fichier."
    ),
    r"On line (\d+), a cell opens with a quotation mark": (
        "À la ligne {}, un guillemet ouvre une cellule sans la fermer. Corrigez-la, ou exportez de nouveau le fichier."
    ),
    r"The JSON is broken on line (\d+)": "Le JSON est invalide à la ligne {}. Corrigez-le, ou exportez-le de nouveau.",
}


def in_french(message: str) -> str:
    """A message is known by how it starts. A rare one, such as that of a limit, stays in English."""
    for english, french in _FRENCH.items():
        if found := re.match(english, message):
            return french.format(*map(_typeset, found.groups()))
    return message


def _typeset(value: str) -> str:
    return f"«\u202f{value[1:-1]}\u202f»" if value[0] in "'\"" else value.replace(",", "\u202f")
