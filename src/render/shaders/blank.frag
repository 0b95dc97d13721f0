// For passes that write only depth.
void main() {}
