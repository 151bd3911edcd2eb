"""What all the opponents share."""

import pytest

from pitlight.games.opponent import conclude, in_slices


@pytest.mark.parametrize("start_us", [0, (1 << 30) - 1500])
def test_pieces_of_thinking_are_joined_by_the_clock_even_as_it_wraps(start_us):
    clock = [start_us]

    def think():
        for piece_us in (300, 500, 1200, 1200, 100, 1000, 1200):
            clock[0] += piece_us
            yield
        return "answer"

    def now_us():
        return clock[0] % (1 << 30)

    ends = [clock[0] - start_us for _ in in_slices(think(), now_us)]
    assert ends == [2000, 3200, 5500]
    assert conclude(in_slices(think(), now_us)) == "answer"
