# ruff: noqa: RUF001 (the look-alike characters are the data)
"""Tells legacy encodings apart by how much the decoded bytes look like a language that is written in them.

A record often holds no text but two names, which is too little for general detectors. Here each reading of the bytes
has a cost, roughly the bits needed to spell it in that language, and the cheapest wins. A character is cheap if it is
an everyday one or turns up in Go terms and players' names, dearer if it is merely in the main part of the language's
national standard, and very dear otherwise.
"""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

_SIMPLIFIED = (
    "的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年过发后作里用道行所然"
    "家种事成方多经么去法学如都同现当没动面起看定天分还进好小部其些主样理心本前开但因只从想实日者意无力它与长把机十"
    "第公此已工使情明性知全三又关点正外将两高间由问很最重并手应战向头文体相见被利什二等或新己身果加西月话合回特代内"
    "信表化老给世位次度门任常先海通教儿原东声提立及比员解水名真论处走义各入几口认条平系气题活更别打女变四神总何数安"
    "少才结反受目太量再感建做接必场件计期直命山金指许区保至队形便空决展马科五基眼非则听白却界达光放强即像难且思王完"
    "式色路记南住告类求程北边死张该交规万取格望觉术领共确传师观清今切院让识候带导争运飞步改收根造言联持组每车极林快"
    "办议往元士证近失转令准布始怎呢存未远叫台单影字击流连调深算团集百需价花华城石级整况请技际约示复究线似官断满支消"
    "越照须九增研称八吗包片史查轻易早曾除找广显吧谈图念六引首局突号尽另周较注语仅考落青随选列红虽推势参希古众构半节"
    "围棋黑胜负盘段赛杯届轮谱劫贴招角挂夹拆尖跳扳粘虎压退冲挡吃征枰弈狐野业余职冠军甲乙初七秒读优劣厚薄妙攻守补弃谢"
    "李刘陈杨赵黄吴徐孙胡朱郭罗郑梁宋唐韩冯邓曹彭肖田董袁潘蒋蔡杜叶苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏韦孟江尹秦朴申"
    "柯洁聂卫昊孔杰芈昱廷檀啸笑辜梓豪俞斌晓春昌镐勋睿羊柁嘉熹伟俊宇浩涛鹏龙云星辰鼎源井裕桓志贤欣颖莹丽芳敏静峰刚"
)
_TRADITIONAL = (
    "這個們來為國說時會對於著過發後裡種經麼學現當沒動還進樣開從實無與長機關點將兩間問並應戰頭體見話內給門兒東聲員論"
    "處義幾認條氣題別變總數結場計許區隊決馬則聽卻達強難記類邊張該規萬覺術領確傳師觀讓識帶導爭運飛聯組車極辦議證轉準"
    "遠臺單擊連調團價華級況請際約復線斷滿須稱嗎輕廣顯談圖號盡較語僅隨選紅雖勢參眾構節圍勝負盤賽盃屆輪譜貼掛夾壓衝擋"
    "業餘職軍讀優補棄謝劉陳楊趙黃吳孫羅鄭韓馮鄧蕭蔣葉蘇呂盧鍾譚陸賈韋潔聶衛傑曉鎬勳偉濤鵬龍雲賢穎麗靜剛銘皓鋐練習"
)
_KANJI = (
    "日一人年大十二本中長出三時行見月分後前生五間上東四今金九入学高円子外八六下来気小七山話女北午百書先名川千水半男"
    "西電校語土木聞食車何南万毎白天母火右読友左休父雨黒番手目局対囲碁棋院段級勝負戦第回期位王座聖因坊星杯決定予選本"
    "初打置押形地石隅辺劫死活取切合得変化図正解失敗問題実利厚薄攻守着点局面以場所自方思言会同事者新明最強好悪良無有"
    "田藤井佐鈴橋伊渡村加吉松林清斎森池阿岡島野原宮武趙治勲張栩依紀基羽根直樹尾紳路河臨裕太敬吾力遼芝虎丸秀策和光彦"
    "雄郎夫男美里菜愛咲沢坂栄呉源谷竹英結城関秒完練習国世界持込"
)
_HANGUL = (
    "이다의는에을를하가고지한로기은서사도리자어대시나인수있것그정일아들적으부해게만전제상라보니과구장주성여우소면내국"
    "스화없마원동요와경않되문거연학중신생위개계무었했방치모러관비세조유오공간미실할물며야까던터용분선음회려데진단안말"
    "된저발각명년및때행식입습합재결같더두점또래많좋번법속겠네죠군걸건님잘못너왜후차바둑흑백돌집반승패불급초판착변귀곳"
    "덤호읽끝축젖힘늘둔둘둡둬먼맥형태격침삭감실약강김박최윤임권황송홍양손배허남심노곽민류엄채천현함염추석설길표왕옥육"
    "창훈환준영철희혁규근범병용우욱웅익종찬춘빈숙순혜은림률봉겸균삼타젬온란커쯔웨싱프트드크르레리그예본통운출작파"
)
_IN_MOST_RECORDS = "段级級黑黒白棋碁단급흑백"
_CJK_PUNCTUATION = "，。、：；！？（）「」“”‘’—…・　【】《》～０１２３４５６７８９"
_KANA = "".join(map(chr, [*range(0x3041, 0x3094), *range(0x30A1, 0x30F7), 0x30FC]))
_WESTERN_PUNCTUATION = "‘’“”„«»–—…°½©·¡¿№\xa0"

# Costs, in bits.
_ASCII = 4.5
_GO_WORD = 6.0
_PUNCTUATION = 10.0
_STANDARD_CJK = 14.5
_OTHER_CJK = 20.0
_FOREIGN_LETTER = 12.0
_UNDESCRIBED_LETTER = 6.5
_SYMBOL = 16.0
_BROKEN = 30.0
_ODD_NEIGHBOURS = 6.0

_NON_ASCII_BESIDE_LETTER = re.compile(
    r"(?<=[a-zA-Z])[\u0370-\u1fff\u3400-\ud7ff]|[\u0370-\u1fff\u3400-\ud7ff](?=[a-z])"
)
_RUN_OF_ACCENTS = re.compile(r"(?<=[\xa1-\u024f]{2})[\xa1-\u024f]")
_CAPITAL_INSIDE_WORD = re.compile("[sa]C|CCs")  # in the letters of `_case_of`


@dataclass(frozen=True, slots=True)
class Language:
    codecs: tuple[str, ...]
    common: str
    """Empty for a language that is not described here, whose letters all count as fairly common."""
    rarity: float = 0.0
    """Bits added once, for how seldom records come in this language."""
    standard: tuple[str, int, int] | None = None
    """For Chinese, Japanese and Korean: a codec, and its range of codes for the characters in general use."""

    def cost(self, counts: Counter[str]) -> float:
        return self.rarity + sum(count * self._character_cost(character) for character, count in counts.items())

    def _character_cost(self, character: str) -> float:
        if character.isascii():
            return _ASCII
        if character == "\ufffd" or unicodedata.category(character)[0] == "C":
            return _BROKEN
        if character in _IN_MOST_RECORDS and character in self.common:
            return _GO_WORD
        if character.lower() in self.common:
            return max(math.log2(len(self.common)), 5.0) + 2 * character.isupper()
        if self.standard:
            codec, first, last = self.standard
            if character in _CJK_PUNCTUATION:
                return _PUNCTUATION
            if "\uff61" <= character <= "\uff9f":  # half-width katakana take one byte, not two
                return _PUNCTUATION
            in_general_use = first <= int.from_bytes(character.encode(codec, "ignore")) <= last
            return _STANDARD_CJK if in_general_use else _OTHER_CJK
        if character in _WESTERN_PUNCTUATION:
            return _PUNCTUATION
        if unicodedata.category(character)[0] in "LM":
            return _FOREIGN_LETTER if self.common else _UNDESCRIBED_LETTER
        return _SYMBOL


_CENTRAL_EUROPEAN = ("cp1250", "iso8859-2")
LANGUAGES = (
    Language(("gb18030",), _SIMPLIFIED, 0, ("gb2312", 0xB0A1, 0xD7F9)),
    Language(("gb18030",), _SIMPLIFIED + _TRADITIONAL, 4, ("big5", 0xA440, 0xC67E)),
    Language(("cp950",), _SIMPLIFIED + _TRADITIONAL, 1, ("big5", 0xA440, 0xC67E)),
    Language(("cp949",), _HANGUL, 1, ("cp949", 0xB0A1, 0xC8FE)),
    Language(("cp949",), _SIMPLIFIED + _TRADITIONAL + _HANGUL, 6, ("big5", 0xA440, 0xC67E)),
    Language(("gb18030",), _KANA + _KANJI + _HANGUL, 8, ("shift_jis", 0x889F, 0x9872)),
    Language(("cp932",), _KANA + _KANJI, 0, ("shift_jis", 0x889F, 0x9872)),
    Language(("euc_jp",), _KANA + _KANJI, 3, ("shift_jis", 0x889F, 0x9872)),
    Language(("cp1252",), "éèêàâçîïôùûëœ«»’\xa0"),
    Language(("cp1252",), "äöüßåæøé«»„“"),
    Language(("cp1252",), "áéíóúñãõçêôàâ"),
    Language(("cp1252",), "àèéìòù"),
    Language(_CENTRAL_EUROPEAN, "áčďéěíňóřšťúůýžľô", 3),
    Language(_CENTRAL_EUROPEAN, "ąćęłńóśźż", 3),
    Language(_CENTRAL_EUROPEAN, "áéíóöőúüű", 3),
    Language(_CENTRAL_EUROPEAN, "ăâîşţ", 4),
    Language(_CENTRAL_EUROPEAN, "čćđšž", 4),
    Language(("cp1254",), "çğıİöşü", 4),
    Language(("cp1251",), "абвгдеёжзийклмнопрстуфхцчшыьюяэії", 2),
    Language(("koi8-r", "cp866"), "абвгдеёжзийклмнопрстухчшыьяэ", 6),
    Language(("cp1253",), "αβγδεηθικλμνοπρσςτυφχωάέήίόύώ", 5),
    Language(("cp874",), "กขคงจชดตถทนบปผพมยรลวสหอะัาำิีึืุูเแโใไ็่้์", 6),
)
UNDESCRIBED = Language((), "")


def cost(text: str, codec: str) -> float:
    """The bits that `text` takes in the likeliest language that `codec` is used for."""
    languages = [language for language in LANGUAGES if codec in language.codecs] or [UNDESCRIBED]
    counts = Counter(text)
    cases = text.translate({ord(character): _case_of(character) for character in counts})
    oddities = _NON_ASCII_BESIDE_LETTER.findall(text) + _RUN_OF_ACCENTS.findall(text)
    oddities += _CAPITAL_INSIDE_WORD.findall(cases)
    return min(language.cost(counts) for language in languages) + _ODD_NEIGHBOURS * len(oddities)


def _case_of(character: str) -> str:
    """Gives "a" for a small ASCII letter, "s" for any other small one, "C" for a capital beyond ASCII."""
    if character.isascii():
        return "a" if character.islower() else " "
    return "s" if character.islower() else "C" if character.isupper() else " "
