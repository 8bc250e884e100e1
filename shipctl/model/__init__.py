"""Ships, campaigns, tactics and engagements as frozen data. Nothing here knows a game."""
