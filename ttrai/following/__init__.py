"""Following a game on a real table, for a frontend that has no rules of its own.

A clerk for each game says what a player could be seen to do and why not, asks what chance turned up,
and writes the record.
"""
