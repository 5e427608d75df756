"""Plans: the fewest trains that finish some tickets, and the most points in the turns that are left."""
