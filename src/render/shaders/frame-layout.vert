// Never drawn: it is linked so that twgl can read the block's layout.
#include <frame>

void main() { gl_Position = u_viewProjection[0]; }
