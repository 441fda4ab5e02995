import pytest

ongebruikt = input()
zin = "a b"
assert woorden(zin) == ["a", "b"], "twee woorden"
assert not is_klinker("b")
assert 3 == MAX_AANTAL
assert zoek([], "a") is None
assert omtrek(1) == pytest.approx(6.28, abs=0.01)
assert Geld(1) + Geld(1) == Geld(2)


def test_mand():
    mand = Mand("An")
    mand.leg_in("ui")
    assert mand
    mand.leeg()
    assert len(mand) == 0


class TestDeel(unittest.TestCase):
    def test_rest(self):
        self.assertEqual(deel(7, 2), (3, 1))
        with self.assertRaises(ZeroDivisionError):
            deel(1, 0)


assert Geld(1) == 1
