package sandbox

// pageSize is the unit of a module's memory.
const pageSize = 64 << 10

// memoryPages is the most that a module's memory may grow to. It stays one page
// short of the 4 GB that a 32-bit size cannot express.
func memoryPages(l Limits) uint32 {
	const most = 1<<16 - 1
	if l.Memory == 0 {
		return most
	}
	return uint32(min(l.ceiling()/pageSize, most))
}

// linearMemory is a module's memory, reserved from the system all at once. On
// the Go heap, growing would copy it and reserving could touch it all; here only
// what the guest uses is resident.
type linearMemory []byte

// Reallocate returns the first size bytes, or nil if the guest cannot have them.
func (m linearMemory) Reallocate(size uint64) []byte {
	if size > uint64(len(m)) || size > 0 && commitMemory(m[:size]) != nil {
		return nil
	}
	return m[:size]
}

// Free gives the memory back to the system.
func (m linearMemory) Free() { _ = releaseMemory(m) }
