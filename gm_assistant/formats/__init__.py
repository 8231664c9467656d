"""Files that people write and read: scenarios, spreadsheets, BattleScribe."""
