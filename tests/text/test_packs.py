import pytest

from big.text.packs import pack_of
from big.text.per_unit import without_per_unit


@pytest.mark.parametrize(
    ("title", "measure", "whole"),
    [
        ("Cola 6 x 330 ml", "volume", 1.98),
        ("Nitrile Gloves, 4 boxes of 50", "piece", 200),
        ("Cola 24x330ml Cans, Pack of 24", "volume", 7.92),
        ("Sparkling Water 12 fl oz (Pack of 12)", "volume", 4.259),
        ("Mineralwasser 6er Pack à 1,5 l", "volume", 9),
        ("Lait, lot de 6 bouteilles de 1 L", "volume", 6),
        ("Lager 2 x 12 x 0,33 l", "volume", 7.92),
        ("Shampoo 250 ml Twin Pack", "volume", 0.5),
        ("Espresso Beans 1 kg x 6 Bags", "weight", 6),
        ("Ruled Paper, 5 Blocks of 80 Sheets", "sheet", 400),
        ("Antacid, 3 strips, 12 tablets each", "tablet", 36),
        ("Espresso Beans 1kg x6", "weight", 6),
        ("Espresso Beans 6 kg (6 x 1 kg)", "weight", 6),
        ("Espresso Beans, 12 oz (340 g)", "weight", 0.34),
        ("Espresso Beans, 2.2 lb Bag", "weight", 0.998),
        ("Oats, 4 bags, 2 kg total", "weight", 2),
        ("Cat Food 12 Pouches of 85 g", "weight", 1.02),
        ("Dog Food for dogs 10-25 kg, 12 kg", "weight", 12),
        ("Whey, 25 g protein, 2 kg, 66 servings", "weight", 2),
        ("Bars 1.4 oz, 12 Count", "oz", 16.8),
        ("Coffee 100 Capsules, 520 g", "weight", 0.52),
        ("Coffee Capsules 5 x 10 capsules", "capsule", 50),
        ("Toilet Paper 3 Ply, 12 Rolls of 200 Sheets", "sheet", 2400),
        ("Toilet Paper, 24 Mega Rolls, 264 sheets per roll", "sheet", 6336),
        ("Toilettenpapier 3-lagig 8 x 150 Blatt", "sheet", 1200),
        ("Copy Paper A4 80 g/m², 5 Reams (2,500 Sheets)", "sheet", 2500),
        ("Copy Paper, 10-Ream Case, 500 sheets", "sheet", 5000),
        ("Copy Paper, ten reams", "piece", 10),
        ("Waschmittel 1,1 l, 20 WL", "wash", 20),
        ("Nappies Size 4, 9-14 kg, 120 Nappies", "piece", 120),
        ("Nappies Size 3 x 84", "piece", 84),
        ("Nappies, Monthly Box (198)", "piece", 198),
        ("Vitamin C 500 mg, 90 Tablets", "piece", 90),
        ("AA Batteries 1.5 V, 24-Pack", "piece", 24),
        ("Golf Tees, 3 Dozen", "piece", 36),
        ("Face Masks, Box/50", "piece", 50),
        ("Face Masks, 50/Box", "piece", 50),
        ("Napkins (4 packs, 60 napkins each)", "piece", 240),
        ("Bin Bags 50 L x 40", "piece", 40),
        ("Hard Drive 4 TB", "capacity", 4000),
    ],
)
def test_the_whole_pack(title, measure, whole):
    assert pack_of(title).contents[measure] == pytest.approx(whole, rel=0.001)


@pytest.mark.parametrize(
    "title",
    [
        "Coffee Beans 250 g / 500 g / 1 kg",
        "Towel 40 x 60 cm",
        "Camera, 10x zoom",
        "Coffee, large",
        "4x4 Toy",
        "Size 3 x 0",
    ],
)
def test_a_size_in_doubt_is_unknown(title):
    assert pack_of(title) == ({}, None)


@pytest.mark.parametrize(
    ("words", "rest"),
    [
        ("dog food, cheapest per kg", "dog food, cheapest"),
        ("Kaffee unter 2 € / 100 g", "Kaffee unter 2 €"),
        ("huile d'olive, meilleur prix au litre", "huile d'olive, meilleur prix"),
        ("toilet paper, 200 sheets per roll", None),
        ("paper 80 g/m2", None),
        ("a kilo of coffee", None),
        ("software at $5 per month", None),
    ],
)
def test_a_wish_for_unit_prices_is_told_from_a_description(words, rest):
    assert without_per_unit(words) == (rest or words)
