import pytest

from sawbones.errors import BadInput
from sawbones.page.views.typed_monsters import monsters_in


@pytest.mark.parametrize(
    ("text", "count", "name", "hp"),
    [
        ("2d6 goblins, 1d8 HP", "2d6", "Goblin", "1d8"),
        ("7 goblins 1d8", "7", "Goblin", "1d8"),
        ("Ogre 4d8 + 4", "1", "Ogre", "4d8 + 4"),
        ("3x dire wolves (2d8\N{MINUS SIGN}1 hp each)", "3", "Dire wolf", "2d8-1"),
        ("d4+1 harpies with 12 hit points", "d4+1", "Harpy", "12"),
        ("2 zombies hp 9", "2", "Zombie", "9"),
        ("4 lizardmen, 11", "4", "Lizardman", "11"),
        ("3 WOLVES 9", "3", "WOLF", "9"),
        ("5 MEN-AT-ARMS 8", "5", "MAN-AT-ARMS", "8"),
        ("2 Dire HARPIES 9", "2", "Dire HARPY", "9"),
        ("2 liches 60", "2", "Lich", "60"),
        ("2 cyclops 60", "2", "Cyclops", "60"),
        ("3 Xorn 30", "3", "Xorn", "30"),
        ("2 zombies 18 (4d8)", "2", "Zombie", "18"),
        ("2 zombies, 4d8+1 (19) HP", "2", "Zombie", "19"),
        ("Ogre 34 HP (4d10 + 12)", "1", "Ogre", "34"),
        ("Ogre 4d10 (22 HP)", "1", "Ogre", "22"),
        ("1 Mr Bones 30", "1", "Mr Bones", "30"),
        ("Goblin x3, 7hp", "3", "Goblin", "7"),
        ("4x skeleton (hp 2d8)", "4", "Skeleton", "2d8"),
        ("ogre that has 30 hp", "1", "Ogre", "30"),
        ("3 orcs, each with 7 HP", "3", "Orc", "7"),
        ("Ogre, AC 13, HD 4, 22 hp", "1", "Ogre", "22"),
        ("Ogre, 22 hp, AC 13", "1", "Ogre", "22"),
        ("5 Cultists (2HD, 9hp)", "5", "Cultist", "9"),
        ("5 Cultists (9hp, HD 2+1)", "5", "Cultist", "9"),
        ("2 orcs, 2HD, 9 hp", "2", "Orc", "9"),
        ("Skeletons (6): HD 1, AC 12, hp 5", "6", "Skeleton", "5"),
        ("Goblins (2d4), 1d8 hp", "2d4", "Goblin", "1d8"),
        ("Troll, Hit Points 84 (8d10 + 40)", "1", "Troll", "84"),
        ("4 Bandits (AC 12, HD 1, hp 5, Mv 30 ft)", "4", "Bandit", "5"),
        ("4 Bandits, Move 120', hp 5", "4", "Bandit", "5"),
        ("Troll AC 15 HP 30", "1", "Troll", "30"),
        ("2 trolls (AC 15 HD 6+3 hp 30)", "2", "Troll", "30"),
        ("Maniac 12", "1", "Maniac", "12"),
        ("Ogre: 30", "1", "Ogre", "30"),
        ("one ogre 30", "1", "Ogre", "30"),
        ("two lizardfolk 11", "2", "Lizardfolk", "11"),
        ("five men-at-arms 8", "5", "Man-at-arms", "8"),
        ("2 swarms of rats 20", "2", "Swarm of rats", "20"),
        ("2 cyclopes 60", "2", "Cyclops", "60"),
        ("2 Giant, Hill 60", "2", "Giant, Hill", "60"),
        ("3 goblins (archers) 5", "3", "Goblin (archers)", "5"),
        ("an ogre with 30 hit points", "1", "Ogre", "30"),
        ("Three goblins, 7 HP", "3", "Goblin", "7"),
        ("Three Finger Jack 12", "1", "Three Finger Jack", "12"),
        ("Hack and Slash 12", "1", "Hack and Slash", "12"),
    ],
)
def test_monsters_as_printed(text, count, name, hp):
    assert monsters_in(text) == {"count": count, "name": name, "hp": hp}


@pytest.mark.parametrize(
    "text",
    [
        "7 goblins",
        "goblins",
        "7 8",
        "goblins 7 1d8",
        "2 2 orcs 5",
        "7 orcs 1d",
        "2 orcs x3 5",
        "orc (3) 5",
    ],
)
def test_monsters_with_a_number_missing_or_to_spare_are_refused(text):
    with pytest.raises(BadInput, match="Say how many, what they are and their hit points"):
        monsters_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "2d6 goblins with 1d8 HP and an ogre with 30 HP",
        "a ogre with 30 hit points and 3 wolves, 2d8",
        "3 orcs and 2 wolves, 9",
        "Ogre 30, Troll 40",
        "Ogre 30 and Troll 40",
        "3 goblins and wolves, 7",
        "3 Goblins and Wolves, 7",
        "goblin, orc, 7 HP",
        "Ogre 30 And Troll 40",
        "3 ORCS AND 2 WOLVES, 9",
        "TROLL, AN OGRE 9",
    ],
)
def test_two_kinds_of_monster_are_never_read_as_one(text):
    with pytest.raises(BadInput, match="one kind of monster at a time"):
        monsters_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "a dozen rats, 2",
        "two dozen rats, 2",
        "two or three rats, 2",
        "two to eight rats, 2",
        "2 or three rats, 2",
        "2 dozen rats, 2",
        "3 pairs of wolves 9",
        "a pair of wolves 9",
        "twenty-one kobolds 3",
        "a few zombies, 2d8",
        "Giant Rats 5",
        "men-at-arms 8",
    ],
)
def test_several_monsters_are_never_read_as_one(text):
    with pytest.raises(BadInput, match="How many is"):
        monsters_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ogre HD 4",
        "Ogre, HD 4",
        "Ogre 4 HD",
        "4 HD ogre, 22 hp",
        "4HD ogre 22",
        "Owlbear HD: 5+2",
        "Wolf AC 13",
        "2 Bandits level 3",
        "Ogre 22 HD 4",
        "Ogre 4 HD 22 hp",
        "Ogre, AC 13, damage 2d8",
        "Ogre (4d8) 22",
    ],
)
def test_no_other_number_of_a_stat_block_is_read_as_hit_points(text):
    with pytest.raises(BadInput, match="their hit points"):
        monsters_in(text)


@pytest.mark.parametrize(
    ("text", "way_on"),
    [
        ("2 to 8 kobolds, 3 hp", "like 2d4"),
        ("1 TO 4 OGRES, 22 hp", "like 1d4"),
        ("2 or 3 wolves, 9 hp", "like 1d2+1"),
        ("Goblin 1 to 8 hp", "like 1d8"),
        ("3 Skeletons (AC 11, HD 1, hp 4, 5, 7)", "one number or as dice"),
        ("Skeleton 1 HD", "Hit Dice and other stats are not enough"),
    ],
)
def test_a_refusal_says_the_way_on(text, way_on):
    with pytest.raises(BadInput) as refused:
        monsters_in(text)
    assert way_on in refused.value.reason
