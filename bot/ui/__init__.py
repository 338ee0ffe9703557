"""What people see: layouts, wording, and the code that gets them to Discord."""
