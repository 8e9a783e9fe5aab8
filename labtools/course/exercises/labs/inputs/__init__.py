"""Each lab's data, and the inputs that its functions are tried on."""
