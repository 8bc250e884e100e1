"""Files to checked vessels and engagements."""
