"""The outside of a maze, where no route may go. Every reader that guesses finds it here."""
