"""Cases and mistakes that several keys share."""
