"""Words and views: events become sentences, and a party becomes what a GM or a player sees."""
