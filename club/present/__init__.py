"""What players read and see: words in two languages, diagrams and pictures."""
