/* Linked with all of one layer, which then must not need a layer above it. */
int main(void)
{
	return 0;
}
