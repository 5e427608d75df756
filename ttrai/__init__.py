"""The games of ttrai: maps, rules, positions, records, the bot interface and the arena."""
