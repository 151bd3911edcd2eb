"""Mancala under the usual rules, as a game for easyAI. Its source also runs on the chip."""

PASS = -1


class PeerGame:
    """Negamax alternates the players, so an extra move makes the other player pass."""

    positions = 0

    def __init__(self, places: list[int], player: int, must_pass: bool = False) -> None:
        self.places = places
        self.player = player
        self.must_pass = must_pass

    def copy(self) -> "PeerGame":
        return PeerGame(self.places[:], self.player, self.must_pass)

    def switch_player(self) -> None:
        self.player = 1 - self.player

    def possible_moves(self) -> list[int]:
        if self.must_pass:
            return [PASS]
        first = 7 * self.player
        return [pit for pit in range(first, first + 6) if self.places[pit]]

    def make_move(self, pit: int) -> None:
        PeerGame.positions += 1
        if pit == PASS:
            self.must_pass = False
            return
        places, store = self.places, 7 * self.player + 6
        hand, places[pit] = places[pit], 0
        while hand:
            pit = (pit + 1) % 14
            if pit != 19 - store:
                places[pit] += 1
                hand -= 1
        self.must_pass = pit == store
        if store - 6 <= pit < store and places[pit] == 1:
            places[store] += 1 + places[12 - pit]
            places[pit] = places[12 - pit] = 0

    def is_over(self) -> bool:
        return not any(self.places[:6]) or not any(self.places[7:13])

    def scoring(self) -> int:
        places = self.places
        lead = sum(places[:7]) - sum(places[7:]) if self.is_over() else places[6] - places[13]
        return -lead if self.player else lead
