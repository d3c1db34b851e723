"""The words of column titles: English, French, German, Spanish, Italian, Portuguese and Dutch, and a few others."""

from doleances.reading.wording import vocabulary

FILLERS = vocabulary("""
    a an the of in is are do you your what which please enter provide give and or to for optional s e full live
    le la les l de du des d un une votre vos vous quel quelle quels quelles est sont êtes dans et ou merci indiquer
    indiquez veuillez facultatif optionnel habitez résidez vivez où complet complète
    der die das ihr ihre ihren sie wie ist lautet bitte und oder welcher welchem welches wohnen
    el los del su sus tu cuál qué es en y o por favor completo vive il di dell della suo tuo qual è
    da seu sua teu uw je jouw van het wat fr nl it pt ca ваш ваше ваша お
""")

PEOPLE = vocabulary("""
    author authors authorid user users userid respondent respondentid participant recipient person contact creator
    submitter signatory member customer client employee student coauthor coauthors
    auteur auteurs autrice utilisateur répondant destinataire personne contributeur signataire déposant
    autor autorin verfasser benutzer nutzer teilnehmer befragten befragte befragter empfänger empfängers kontakt
    autora usuario usuària usuari encuestado participante destinatario contacto autore utente rispondente
    respondente utilizador gebruiker deelnemer ontvanger автор
""")
NAMES = vocabulary("""
    name names firstname lastname fullname surname forename nickname username login signature initials handle
    nom noms prénom prénoms pseudo pseudonyme identité patronyme
    vorname nachname familienname benutzername nutzername namen nombre apellido apellidos cognom cognoms
    nome cognome sobrenome apelido naam voornaam achternaam gebruikersnaam imię nazwisko namn förnamn efternamn navn
    etunimi sukunimi nimi имя фамилия фио όνομα الاسم 姓名 名前 お名前 氏名 名字 이름
""")
EMAILS = vocabulary("""
    email emails mail mél courriel messagerie emailaddress mailadresse emailadresse mailadres emailadres correo correu
    posta epost почта 邮箱 电子邮件 メール メールアドレス 이메일
""")
ADDRESSES = vocabulary("""
    address street adresse rue coordonnées anschrift straße hausnummer kontaktdaten dirección calle domicilio adreça
    indirizzo endereço morada adres straat адрес 地址 住所
""")
BIRTH = vocabulary("dob birthdate birthday geburtsdatum geburtstag geboortedatum")
CONTACTS = (
    NAMES
    | EMAILS
    | ADDRESSES
    | BIRTH
    | vocabulary("""
    phone telephone mobile cell tel fax téléphone portable gsm telefon telefonnummer handy handynummer teléfono móvil
    celular cellulare telefone telemóvel telefoon telefoonnummer телефон 电话 手机 電話番号
    ip ipaddr ipaddress ipadresse network token xid external externe externa esterno datenreferenz
    lat latitude lon lng longitude breitengrad längengrad latitud longitud latitudine longitudine breedtegraad
    lengtegraad coordinates coordinate geolocation gps geo geometry koordinaten coordenadas
    iban ssn nir passport passeport dni matricule twitter facebook instagram linkedin jeton zugangscode zugangsschlüssel
""")
)
IDS = vocabulary("""
    id ids uuid guid identifier key ref reference number no nr num code index hash unnamed
    identifiant référence numéro n nummer kennung referenz identificador referencia número riferimento
""")
CONTACT_DETAILS = IDS | vocabulary("""
    first last given family middle display screen home work postal location data details line by created submitted
    endorsements likes
    famille usage postale électronique personnelle personnel domicile emplacement localisation données position
    standorts standort vor electrónico electrònic ubicación datos elettronica posizione dati eletrônico localização
""")
"""Words that may stand beside a person or a contact detail in its title."""

ANSWERS = vocabulary("""
    answer answers response responses comment comments text body feedback opinion opinions suggestion suggestions
    remark remarks message content description proposal idea statement verbatim verbatims review argument free open
    réponse réponses commentaire commentaires texte avis remarque remarques contribution contributions proposition
    propositions idée idées contenu libre doléance doléances observation observations
    antwort antworten kommentar kommentare anmerkung anmerkungen meinung vorschlag beitrag freitext
    respuesta respuestas comentario comentarios texto propuesta sugerencias risposta risposte commento commenti testo
    resposta respostas antwoord opmerking opmerkingen reactie ответ комментарий 回答 意见 意見 评论 コメント
""")
ASKING = vocabulary("""
    q question why how other explain specify pourquoi autre autres précisez frage warum sonstiges pregunta otro otros
    domanda perché altro pergunta outro vraag waarom anders
""")
GROUPS = vocabulary("""
    gender sex age country region state county city town district borough neighbourhood neighborhood language
    category type status scope group occupation education income nationality channel
    genre sexe âge tranche pays région département commune ville quartier canton langue catégorie statut groupe
    profession csp nationalité thème thématique territoire arrondissement
    geschlecht alter altersgruppe land bundesland stadt gemeinde wohnort ort bezirk sprache kategorie beruf
    género sexo edad país provincia ciudad municipio barrio idioma categoría genere sesso età paese regione città
    comune idade cidade geslacht leeftijd gemeente woonplaats provincie
""")
GROUP_DETAILS = PEOPLE | NAMES | vocabulary("residence résidence home range socioprofessionnelle")
AGES = vocabulary("age âge old alter alt edad età idade leeftijd")
DEPARTMENTS = vocabulary("département dept dpt")
POSTCODES = vocabulary("zip zipcode postcode postalcode codepostal cp plz postleitzahl cep")
TIMES = vocabulary("""
    date dates time timestamp datetime datestamp submitdate startdate created updated published submitted day at
    horodateur horodatage heure jour datum zeit zeitstempel anfangsdatum enddatum erfassungsdatum fecha hora data
    tijdstempel
""")
TECHNICAL = vocabulary("""
    progress duration finished seed lastpage page url urls link refurl referrer collector distribution agent browser
    votes vote agrees disagrees passes likes supports followers attachments count total score points weight
    depth alignment commentable
    progression durée terminé graine lien collecteur soutiens dauer beendet fortschritt verteilungskanal
    duración progreso finalizado enlace
""")
"""What survey tools record beside the answers."""

MODERATION = vocabulary("""
    moderated moderation moderator modération modéré modérée moderiert moderación moderado moderazione
""")
REJECTION = vocabulary("""
    trashed rejected hidden spam deleted removed rejeté rejetée refusé refusée masqué masquée supprimé supprimée
    corbeille abgelehnt gelöscht rechazado rechazada oculto rifiutato rejeitado afgewezen
""")
YES = vocabulary("1 1.0 true t yes y x oui o vrai ja wahr waar sí verdadero vero sim verdadeiro")
CLOSED_ANSWERS = YES | vocabulary("""
    0 false no n non faux nein nee não n/a na male female man woman homme femme männlich weiblich hombre mujer
""")
TYPED_ANSWERS = vocabulary("""
    tous toutes tout aucun aucune rien ras néant idem nsp nc sais concerné avis all none nothing everything know na
    same alle alles keine keiner nichts weiß todos todas todo nada ninguno ninguna tutti niente nessuno geen
""")
"""Words of the short answers that many people type alike, without any box to tick."""
