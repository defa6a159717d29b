"""What each sentence gave, or why it gave nothing."""
