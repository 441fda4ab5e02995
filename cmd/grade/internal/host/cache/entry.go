package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"time"
)

// Key names an entry by everything that its content depends on.
type Key [32]byte

// NewKey returns the key for a list of parts. Where one part ends and the next
// starts matters: "ab", "c" and "a", "bc" give different keys.
func NewKey(parts ...string) Key {
	h := sha256.New()
	var size [8]byte
	for _, part := range parts {
		binary.LittleEndian.PutUint64(size[:], uint64(len(part)))
		h.Write(size[:])
		h.Write([]byte(part))
	}
	return Key(h.Sum(nil))
}

// String returns the key in hexadecimal.
func (k Key) String() string { return hex.EncodeToString(k[:]) }

// Get returns the bytes that were put under k, which the caller then owns. It
// reports false if the entry is absent, unreadable or damaged. A hit counts as a
// use for [Cache.Trim].
func (c *Cache) Get(k Key) ([]byte, bool) {
	path := c.path(k)
	entry, err := os.ReadFile(path)
	if err != nil || len(entry) < crc32.Size {
		return nil, false
	}

	data := entry[crc32.Size:]
	if binary.LittleEndian.Uint32(entry) != checksum(k, data) {
		return nil, false
	}
	markUsed(path)
	return data, true
}

// Put stores a copy of data under k, in place of any earlier entry. Other
// processes see the old entry or the new one, even if this one is killed.
func (c *Cache) Put(k Key, data []byte) error {
	entry := binary.LittleEndian.AppendUint32(make([]byte, 0, crc32.Size+len(data)), checksum(k, data))
	entry = append(entry, data...)

	path := c.path(k)
	write := func(w io.Writer) error {
		_, err := w.Write(entry)
		return err
	}
	if err := inFolder(filepath.Dir(path), func() error { return replace(path, nil, write) }); err != nil {
		return fmt.Errorf("writing to the cache: %w", err)
	}
	return nil
}

func (c *Cache) path(k Key) string {
	name := k.String()
	return filepath.Join(c.dir, name[:2], name)
}

// checksum covers the key too, so that no entry passes for another.
func checksum(k Key, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(k[:]), crc32.IEEETable, data)
}

// markUsed keeps the time of last use, by which Trim goes.
func markUsed(path string) {
	_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst it is trimmed early
}

// inFolder runs create, and if that fails, makes dir and tries again.
func inFolder(dir string, create func() error) error {
	if create() == nil {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return create()
}
