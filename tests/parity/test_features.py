from tests.parity import reference


def test_every_recorded_position_has_katagos_inputs_legal_moves_and_score():
    games = reference.load("features")
    assert sum(len(game["turns"]) for game in games) == 8995
    differences = {index: found for index, game in enumerate(games) if (found := reference.feature_differences(game))}
    assert differences == {}
