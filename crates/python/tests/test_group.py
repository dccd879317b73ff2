import pytest

from fourfold import ItemError, curve41417, fourq
from support import columns, fields, listed, outside_subgroup, random_rows, vectors

both = pytest.mark.parametrize(("name", "curve"), [("fourq", fourq), ("curve41417", curve41417)])


@both
def test_multiplications(name, curve):
    point, scalar = curve.Point.from_bytes, curve.Scalar.from_bytes_mod_order

    ks, out = columns(vectors(name, "mul_base"), "k", "out")
    assert [curve.Point.mul_base(scalar(k)).to_bytes(compressed=False) for k in ks] == out
    assert listed(curve.mul_base_many(ks, compressed=False)) == out
    assert listed(curve.mul_base_many(map(scalar, ks))) == [bytes(point(p)) for p in out]

    ks, ps, out = columns(vectors(name, "mul"), "k", "P", "out")
    assert [point(p) * scalar(k) for k, p in zip(ks, ps, strict=True)] == list(map(point, out))
    assert listed(curve.mul_many(ks, ps, compressed=False)) == out
    assert listed(curve.mul_many(scalar(ks[-1]), ps[-3:])) == [bytes(scalar(ks[-1]) * point(p)) for p in ps[-3:]]
    assert curve.multi_mul_vartime(ks, ps, threads=3) == sum(map(point, out), curve.Point.IDENTITY)
    assert curve.multi_mul_vartime([], []).is_identity()

    ks, ls, qs, out = columns(vectors(name, "double_mul"), "k", "l", "Q", "out")
    assert curve.Point.double_mul_vartime(scalar(ks[-1]), scalar(ls[-1]), point(qs[-1])) == point(out[-1])
    assert listed(curve.double_mul_many_vartime(ks, ls, map(point, qs), compressed=False)) == out


@both
def test_decoding(name, curve):
    cases = vectors(name, "points")
    for case in cases:
        compressed, whole, cleared = fields(case, "compressed", "P", "times_cofactor")
        assert curve.Point.from_bytes(compressed, clear_cofactor=True).to_bytes(compressed=False) == cleared
        if case["in_subgroup"]:
            assert bytes(curve.Point.from_bytes(whole)) == compressed
        else:
            with pytest.raises(ValueError, match="subgroup"):
                curve.Point.from_bytes(compressed)
    valid = [case["in_subgroup"] and not case["small_order"] for case in cases]
    assert curve.is_valid_many(*columns(cases, "compressed")).tolist() == valid

    (refused,) = columns(vectors(name, "refused_compressed") + vectors(name, "refused_uncompressed"), "bytes")
    assert not curve.is_valid_many(refused).any()
    for data in refused:
        with pytest.raises(ValueError, match=r"^data: "):
            curve.Point.from_bytes(data, clear_cofactor=True)
    with pytest.raises(ItemError, match=r"item 1 of points: .* subgroup"):
        curve.mul_many(curve.Scalar(3), [curve.Point.GENERATOR, outside_subgroup(name)])


@both
def test_addition(name, curve):
    for case in vectors(name, "add"):
        p, q, out = (curve.Point.from_bytes(data, clear_cofactor=True) for data in fields(case, "P", "Q", "out"))
        assert p + q == out and out - q == p and -p + out == q
    generator = curve.Point.GENERATOR
    assert curve.Point.from_bytes(bytes(generator), clear_cofactor=True) == generator * curve.Scalar(curve.COFACTOR)


@both
def test_scalars_are_integers_modulo_the_order(name, curve):
    scalar, order = curve.Scalar, curve.ORDER
    assert order.bit_length() == {"fourq": 246, "curve41417": 411}[name]
    a, b, width = 3**400, -(7**90), len(scalar(0).to_bytes())
    assert int(scalar(a) + scalar(b)) == (a + b) % order
    assert int(scalar(a) - scalar(b)) == (a - b) % order
    assert int(scalar(a) * -scalar(b)) == -a * b % order
    assert int(scalar(a).invert()) == pow(a, -1, order)
    assert listed(curve.invert_many([scalar(a), scalar(b)])) == [scalar(x).invert().to_bytes() for x in (a, b)]
    assert int(scalar.from_bytes_mod_order(b"\xff" * 2 * width)) == (256 ** (2 * width) - 1) % order
    assert scalar.from_bytes((order - 1).to_bytes(width, "little")) == scalar(-1)
    assert scalar(1) and not scalar(order) and scalar.generate() != scalar.generate()
    with pytest.raises(ValueError, match="not below"):
        scalar.from_bytes(order.to_bytes(width, "little"))
    with pytest.raises(ValueError, match="wrong length"):
        scalar.from_bytes_mod_order(b"\1")
    with pytest.raises(ValueError, match="zero"):
        scalar(0).invert()
    with pytest.raises(ItemError, match="item 1 of scalars"):
        curve.invert_many([scalar(1), scalar(0)])


def test_curves_do_not_mix():
    with pytest.raises(TypeError):
        fourq.Point.GENERATOR * curve41417.Scalar(2)
    with pytest.raises(TypeError, match="item 0 of peers"):
        curve41417.PrivateKey.generate().exchange_many([curve41417.Point.GENERATOR])


def test_map():
    inputs, out = columns(vectors("fourq", "hash_to_curve"), "input", "out")
    assert [fourq.Point.map(data).to_bytes(compressed=False) for data in inputs] == out
    assert listed(fourq.map_many(inputs, compressed=False)) == out


def test_hash_to_curve():
    items = [b"", "é", *random_rows(3, 200)]
    assert listed(fourq.hash_many(items, "tag")) == [bytes(fourq.Point.hash(item, b"tag")) for item in items]
    assert fourq.Point.hash("é", "tag") == fourq.Point.hash(b"\xc3\xa9", "tag") != fourq.Point.hash("é", "other")
    with pytest.raises(ValueError, match="tag is empty"):
        fourq.hash_many(items, "")
