//go:build unix

package disk

import "golang.org/x/sys/unix"

// Free returns how many bytes can still be written to the disk that holds dir, if that is
// known. A disk that is running out of inodes counts as having little room.
func Free(dir string) (bytes int64, known bool) {
	var stat unix.Statfs_t
	if unix.Statfs(dir, &stat) != nil || stat.Blocks == 0 {
		return 0, false
	}

	const plenty, bytesPerInode = 1 << 40, 16 << 10
	bytes = int64(min(stat.Bavail, plenty)) * int64(stat.Bsize) //nolint:unconvert // the type differs by system
	if stat.Files > 0 {
		bytes = min(bytes, int64(min(stat.Ffree, plenty))*bytesPerInode)
	}
	return bytes, true
}
