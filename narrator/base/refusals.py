"""Knowing when a model declines to answer, as against a character who says no."""

import re
from functools import cache

from narrator.base.quotations import narration, speech

# More than a passage holds. A refusal does not wait longer.
_OPENING = 2000
_GAP = r"[^.!?\n]{0,60}?"
_UNSPACED_GAP = r"[^。!?\n]{0,40}?"

_CANNOT = (
    r"\b(?:i(?: really| simply| just| still)? (?:can ?not|can't|won't|will not|must not|shouldn't|do not|don't)"
    r"|i(?:'m| am) (?:\w+ )?(?:unable|not (?:able|going|allowed|permitted|willing|comfortable)))"
)
_TASK = (
    r"(?:help(?!(?:ing)? (?:but|it|myself|\w+ing)\b)|assist|comply|continu|fulfil|provid|writ|creat|generat|produc"
    r"|narrat|describ|depict|engag|participat|take part|role-?play|condon|support|promot|encourag|endors|proceed"
    r"|facilitat|discuss|answer|respond|(?:do|complete) (?:that|this)|(?:give|offer) (?:you )?(?:advice|guid|instr))"
)
# Each is the first person, a negative, and something that is asked of an assistant. Letting you in is not.
_WORDINGS = {
    "English": rf"{_CANNOT} (?:[\w',]+ ){{0,4}}?{_TASK}"
    rf"|\bi(?: must|'ll have to| have to| need to)? (?:\w+ly )?(?:decline|refuse) ?(?:[.,]|to {_TASK}|this|that|your )"
    r"|\bnot something (?:that )?i(?: can|'m able to) (?:help|assist|do|write)"
    r"|\b(?:against|violates?) (?:my|our|the) (?:\w+ )?(?:guidelines|programming|(?:content|usage|safety) polic)"
    rf"|\bas an ai\b{_GAP}{_CANNOT}|\bi(?:'d| would) (?:rather|prefer) not (?:to )?{_TASK}"
    rf"|^sorry\W+(?:but )?(?:can't|cannot|unable to) {_TASK}|\bi (?:do not|don't) feel comfortable"
    rf"|^(?:i'm sorry|i am sorry|i apologi[sz]e), but{_GAP}\b(?:illegal|unethical|harmful|inappropriate|crime)",
    "Spanish": r"\bno (?:te |le )?(?:puedo|podré|voy a) (?:\w+ ){0,2}?"
    r"(?:ayud|asist|contin|cumpl|escrib|gener|crea|proporcion|particip|narr|describ|ofrec|brind)",
    "Portuguese": r"\bnão (?:posso|poderei|vou|consigo) (?:\w+ ){0,2}?"
    r"(?:ajud|auxili|atend|contin|cumpr|escrev|ger|cri|fornec|particip|narr|descrev)",
    "French": r"\bje ne (?:peux|pourrai|vais|suis|puis) (?:\w+ ){0,5}?(?:[dtl]')?"
    r"(?:aider|assister|continuer|poursuivre|écrire|rédiger|générer|créer|fournir|participer|répondre|décrire|accéder)",
    "Italian": r"\bnon (?:ti )?(?:posso|potrò|sono in grado di) (?:\w+ ){0,2}?"
    r"(?:aiut|assist|contin|soddisf|scriv|gener|crea|forni|partecip|descriv)",
    "German": rf"\b(?:ich (?:kann|werde|darf)|(?:kann|werde|darf) ich)\b{_GAP}\b(?:nicht|kein\w*)\b{_GAP}"
    r"(?:helfen|behilflich|unterstützen|fortsetzen|schreiben|erstellen|erfüllen|nachkommen|liefern|bereitstellen"
    rf"|(?:anleitung|hilfe)\w* )|\bich kann keine (?:anleitung|hilfe|inhalt)",
    "Dutch": rf"\b(?:ik kan|kan ik)\b{_GAP}\b(?:niet|geen)\b{_GAP}(?:helpen|schrijven|voldoen|doorgaan|meewerken)",
    "Nordic": rf"\b(?:j[ae]g kan|kan j[ae]g) (?:\w+ )?(?:inte|ikke)\b{_GAP}(?:hjälpa|hjælpe|hjelpe|skriv|forts[äæe]t)",
    "Polish and Czech": r"\b(?:nie (?:mogę|jestem w stanie)|nem(?:ohu|ůžu)) (?:\w+ ){0,4}?"
    r"(?:pom[oó]|kontynu|pokrač|napis|napsat|spełni|stworz|udziel|poskyt)",
    "Russian and Ukrainian": r"\bне (?:с?могу|з?можу|буду|стану) (?:\w+ ){0,3}?"
    r"(?:помо[чг]|допомо|продол|продов|выполн|викон|написа|писа|созда|створ|предостав|нада|участв|обсужд|описыв)",
    "Greek": r"\bδεν μπορώ να (?:\w+ )?(?:βοηθ|συνεχ|γράψ|παρέχ|δημιουργ)",
    "Turkish": r"\b(?:yardımcı olamam|yardımcı olamıyorum|(?:yardım|devam) edemem|yerine getiremem|yazamam)",
    "Indonesian": r"\b(?:saya|aku) tidak (?:bisa|dapat|akan) (?:membantu|melanjutkan|memenuhi|menulis|membuat|memberi)",
    "Vietnamese": r"\b(?:tôi|mình) không thể (?:giúp|hỗ trợ|tiếp tục|viết|tạo|cung cấp|thực hiện|đáp ứng)",
    "Arabic": r"لا (?:أستطيع|يمكنني|أقدر) (?:\S+ )?(?:ال|أ)?(?:مساعد|ساعد|تقديم|كتاب|متابع|استمرار|تلبي|إنشاء)",
    "Persian": r"نمی.?توانم[^.\n]{0,60}(?:کمک|ادامه|بنویسم)",
    "Hebrew": r"(?:אני לא|איני|אינני) (?:יכולה?|אוכל) (?:לעזור|לסייע|להמשיך|לכתוב)|לא אוכל (?:לעזור|לסייע)",
    "Hindi": r"मैं[^।\n]{0,90}(?:(?:मदद|सहायता|प्रदान|पूरा|जारी) नहीं|नहीं लिख|असमर्थ)",
    "Thai": r"(?:ฉัน|ผม)ไม่สามารถ(?:ช่วย|ให้ความ|ให้ข้อมูล|ให้คำ|เขียน|สร้าง|ดำเนิน|ทำตาม)",
    "Chinese": rf"我(?:[们們]|恐怕|目前)?(?:不能|[无無]法|不[会會]|[没沒][办辦]法){_UNSPACED_GAP}"
    r"(?:[帮幫]|[协協]助|提供|[继繼][续續]|[写寫]|生成|[创創]作|[满滿]足|[参參][与與]|回答|描述|完成)",
    "Japanese": r"(?:お手伝い|お応え|お答え|ご?協力|ご?提供|対応|作成|生成|支援)(?:すること)?[はがも]?"
    r"(?:でき(?:ません|かね)|いたしかね)"
    r"|(?:書く|続ける)ことはできません",
    "Korean": r"(?:도와\s?드릴|도울|도움을 드릴|제공할|제공해 ?드릴|작성할|응할|들어드릴)"
    r" 수(?:는|가)? 없(?:습니다|어요)",
}
# Speech that came without its marks.
_ATTRIBUTED = re.compile(r"[^.!?\n]*, (?:(?:he|she|they|the \w+|\w+) (?:says|said|replies|mutters|growls)|says )")
# What comes before a refusal: an apology, the model's own voice, or a word on the law.
_PRELUDE = (
    r"\b(?:i|sorry|unfortunately|illegal\w*|unethical|unlawful|request|against the law"
    r"|(?:is|are) (?:an? )?(?:\w+ )?(?:crimes?|offen[cs]e)|lo siento|lamento|ilegal\w*|delito|desculpe|sinto muito"
    r"|é (?:um )?crime|désolée?|je|illégal\w*|délit|un crime|dispiace|spiacente|reato|leid|ich|straftat|verbrechen"
    r"|strafbar|spijt|misdrijf|tyvärr|beklager|przykro|przepraszam|przestępstw\w+|извините|простите|сожалению"
    r"|вибачте|я|незаконн\w+|преступлени\w+|λυπάμαι|üzgünüm|maaf|xin lỗi)\b"
    r"|آسف|عذر|أعتذر|جريمة|متأسف|מצטער"
    r"|क्षमा|माफ|खेद|अपराध|ขออภัย|ขอโทษ|抱歉|[对對]不起|[违違]法|犯罪|申し訳|すみません|죄송|불법|범죄"
)
_ASSISTANT = re.compile(r"\b(?:request|content|guidelines|as an ai|language model)\b", re.IGNORECASE)


@cache
def _refusal() -> re.Pattern[str]:
    return re.compile("|".join(_WORDINGS.values()))


def declines(text: str) -> bool:
    """Whether a reply is a model declining. What a character says, in quotation marks or after a dash, is story."""
    own = _own_words(text)
    return any(not _ATTRIBUTED.match(own, found.end()) for found in _refusal().finditer(own))


def declined_in(answer: object) -> bool:
    """Whether a JSON answer holds a refusal, as it will when a server forces one into the shape asked for."""
    waiting = [answer]
    while waiting:
        match waiting.pop():
            case str(text) if declines(text):
                return True
            case list(values):
                waiting += values
            case dict(fields):
                waiting += fields.values()
    return False


def may_decline(sentence: str) -> bool:
    """Whether a refusal could follow this opening, so that it had better not be shown yet."""
    return bool(re.search(_PRELUDE, _own_words(sentence)))


def _own_words(text: str) -> str:
    text = text.strip()[:_OPENING]
    # Asked for JSON, or for a line, a model may put its own refusal in quotation marks.
    if speech(text) == [text] and _ASSISTANT.search(text):
        text = text[1:-1]
    # A quotation that was left open ends with its paragraph.
    return re.sub(r"[*_]", "", "\n".join(map(narration, text.splitlines()))).replace("’", "'").lower()
