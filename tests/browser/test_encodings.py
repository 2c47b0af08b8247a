"""Records that are not UTF-8: chardet's download, and the user's own choice."""

from tests.browser.engines import open_api

GUESSED = "(;SZ[9]KM[7]RU[Chinese]PB[이창호]PW[조훈현];B[ee];W[cc])".encode("euc_kr")


def test_chardet_is_downloaded_only_for_a_guess(page, bare_site):
    downloads = []
    page.context.on("request", lambda request: "/chardet-" in request.url and downloads.append(request.url))
    open_api(page, bare_site)

    def read(data, **options):
        return page.evaluate("([data, options]) => readRecord(new Uint8Array(data), options)", [list(data), options])

    unguessed = (
        read(GUESSED.decode("euc_kr").encode()),
        read(GUESSED.replace(b"SZ", b"CA[EUC-KR]SZ")),
        read(GUESSED, encoding="EUC-KR"),
    )
    for record in unguessed:
        assert (record["guessedEncoding"], "PB[이창호]" in record["games"][0]["sgf"]) == (None, True)
    assert "PB[René]" in page.evaluate("readRecord('(;CA[GB2312]PB[René])')")["games"][0]["sgf"]
    assert downloads == []

    for record in (read(GUESSED), read(GUESSED)):
        assert (record["guessedEncoding"], "PB[이창호]" in record["games"][0]["sgf"]) == ("EUC-KR", True)
    assert len(downloads) == 1

    for call, cause in {
        "new Uint8Array([200, 40]), { encoding: 'UTF-8' }": "not valid in the encoding UTF-8",
        "new Uint8Array([40]), { encoding: 'klingon' }": "not the name of an encoding",
        "new Uint8Array([40]), { charset: 'GBK' }": 'has no option "charset"',
        "'(;)', { encoding: 'GBK' }": "a string has no encoding",
    }.items():
        assert cause in page.evaluate(f"failure(() => readRecord({call}))")
