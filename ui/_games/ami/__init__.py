"""AMI on screen and on paper."""
