package record

// Seal and Checksum let tests make records that Encode never would, and that pass the checksum.
var (
	Seal     = seal
	Checksum = checksum
)
