"""What a host does for the club: backups, check-ups and moderation."""
