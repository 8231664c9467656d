"""Words that are read in a table but never written. Letter case and accents do not count."""

# By the keys of columns.toml: more English and Russian, then the other languages of Europe.
SYNONYMS = {
    "name": "Names, Full name, Monster name, Creature name, NPC name, Char name, Unit name, Имена, "
    "Имя монстра, Имя существа, Nom, Nombre, Nome, Naam, Namn, Navn, Nimi, Imię, Nazwa, Jméno, Meno, "
    "Název, Név, Nume, Ime, Ad, Adı, İsim, Όνομα, Vardas, Vārds, Ім'я, Назва, Імя, Име",
    "life": "Hit point, Hit pts, Hits, Vitality, Хитпоинты, Очки здоровья, Пункты здоровья, Leben, "
    "Lebenspunkte, LeP, Trefferpunkte, TP, Vie, Points de vie, PV, PdV, Vida, Puntos de vida, "
    "Puntos de golpe, PG, Pontos de vida, Vita, Punti ferita, Punti vita, PF, Leven, Levenspunten, Liv, "
    "Życie, Punkty życia, Żywotność, PŻ, PW, Zdrowie, Životy, Život, Élet, Életerő, ÉP, Viață, Can, Ζωή, "
    "Gyvybės, Dzīvība, Elud, Elämä, Osumapisteet, Життя, Здоров'я, Хіти, Живот",
    "armor": "Rüstung, Ruestung, Armure, Armadura, Armatura, Pantser, Rustning, Pancerz, Zbroja, Zbroj, "
    "Brnění, Páncél, Armură, Zırh, Πανοπλία, Šarvai, Bruņas, Обладунок",
    "reaction": "Reaktion, Reacción, Reazione, Reação, Reakcja, Reakce, Реакція",
    "dexterity_primary": "Лов, Лвк, Geschicklichkeit, Dextérité, Destreza, Destrezza, Zręczność, Obratnost, "
    "Спритність",
    "intelligence_secondary": "Инт, Intelligenz, Inteligencia, Intelligenza, Inteligencja, Inteligence, "
    "Інтелект",
    "notes": "Notizen, Anmerkungen, Remarques, Notas, Notities, Notatki, Uwagi, Poznámky, Notlar, Нотатки",
    "skills": "Fertigkeit, Compétence, Habilidad, Perícia, Umiejętność, Dovednost, Навичка",
    "skills.rank": "Rang, Rango, Ranga",
    "skills.attacks": "Angriffe, Attaques, Ataques, Attacchi, Ataki, Útoky",
    "skills.damage": "Schaden, Dégâts, Daño, Danno, Danni, Obrażenia, Zranění, Шкода",
    "spells": "Zauber, Hechizo, Incantesimo, Feitiço, Zaklęcie, Kouzlo, Закляття",
    "level": "Stufe, Niveau, Nivel, Livello, Poziom, Úroveň, Szint, Seviye, Рівень",
    "attack": "Angriff, Attaque, Ataque, Attacco, Atak, Útok",
    "defense": "Verteidigung, Abwehr, Defensa, Difesa, Defesa, Obrona, Obrana, Захист",
    "resistance": "Widerstand, Resistencia, Resistenza, Odporność, Odolnost, Опір",
    "walk/run": "Bewegung, Mouvement, Vitesse, Movimiento, Movimento, Ruch, Szybkość, Pohyb, Швидкість",
    "total": "Summe, Gesamt, Totale, Razem, Celkem, Разом",
    "value.yes": "ja, oui, sí, sim, tak, ano, так, wahr, vrai, verdadero, vero, prawda",
    "value.no": "nein, non, não, nie, ne, ні, falsch, faux, falso, fałsz",
}
SYNONYMS |= dict.fromkeys(("damage", "spells.damage", "irns.damage"), SYNONYMS["skills.damage"])
SYNONYMS["rank"] = SYNONYMS["skills.rank"]

# What stands for the name where no column is called that, the likeliest first.
STAND_INS = (
    "Character, Hero, NPC, Персонаж, Герой, Название, Charakter, Figur, Personnage, Personaje, Personaggio, "
    "Personagem, Postać, Postava, Кличка",
    "Creature, Monster, Enemy, Foe, Unit, Существо, Монстр, Враг, Противник, Чудовище, Kreatur, Gegner, "
    "Monstre, Criatura, Monstruo, Creatura, Mostro, Monstro, Potwór, Stwór, Nestvůra, Істота",
    "Race, Species, Type, Раса, Тип, Rasse, Typ, Raza, Razza, Tipo, Rasa",
)

# Words for life that also mean other things, and so give way to any other word for it.
AMBIGUOUS = "Hits, Vitality, TP, PV, PG, PF, PW, PŻ, ÉP, Can, Liv, Vita, Живот"
# What a heading may say beside a word for life.
MOST = (
    "max, maximum, maximal, maximale, maximaux, máximo, máximos, máxima, massimi, massimo, massima, maks, "
    "maksymalne, maximální, total, totales, totali, full, base, gesamt, макс, максимум, максимальное, "
    "максимальная, максимальные, максимальний, максимальне, всего, полное, полные"
)
CURRENT = (
    "current, cur, curr, now, left, remaining, actual, aktuell, aktuelle, akt, actuel, actuels, actuelle, "
    "actuales, restants, attuali, attuale, atual, atuais, huidig, huidige, aktualne, obecne, aktuální, "
    "тек, текущее, текущая, текущие, текущий, текущ, сейчас, осталось, остаток, поточне, поточні"
)
PASSING = "temp, temporary, tmp, lost, bonus, врем, временные, временное, потеряно"

MODIFIER = (
    "mod, modifier, bonus, мод, модификатор, бонус, modifikator, modificateur, modificador, modyfikator"
)
OUT_OF = "of, out of, из, з, von, sur, de, su, z"
INSTANT = (
    "instant, instantly, instantaneous, immediate, immediately, at once, none, мгновенно, мгновенное, "
    "мгновенная, мгновенный, мгн, моментально, сразу, немедленно, нет, миттєво, sofort, instantané, "
    "instantanée, immédiat, instantáneo, inmediato, istantaneo, natychmiast, natychmiastowy, ihned, okamžitě"
)
