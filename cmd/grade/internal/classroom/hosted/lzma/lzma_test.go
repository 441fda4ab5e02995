package lzma

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"os"
	"testing"

	other "github.com/ulikunitz/xz/lzma"
)

// roundTrip compresses data, has another implementation read it back, and returns its packed size.
func roundTrip(t *testing.T, data []byte) int {
	t.Helper()
	packed, err := Compress(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := other.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, data) {
		t.Fatalf("%d bytes come back as %d others: %v", len(data), len(got), err)
	}
	return len(packed)
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func FuzzCompress(f *testing.F) {
	for _, seed := range []string{"a", "aa", "abcabcabc", "\xff\x00\xff\x00\xff"} {
		f.Add([]byte(seed), uint8(1))
		f.Add([]byte(seed), uint8(200))
	}
	f.Add(noise(3*horizon), uint8(2))
	coinFlips := noise(20 * horizon) // its matches overlap without end
	for i := range coinFlips {
		coinFlips[i] &= 1
	}
	f.Add(coinFlips, uint8(1))

	f.Fuzz(func(t *testing.T, data []byte, times uint8) {
		roundTrip(t, append(bytes.Repeat(data, int(times%4)+int(times)/(len(data)+1)), 0))
	})
}

func TestNoMatchReachesPastTheWindow(t *testing.T) {
	data := make([]byte, window+1000)
	copy(data, noise(1000))
	copy(data[window:], noise(1000))
	roundTrip(t, data)
}

func TestAnExecutableGetsSmallerThanByTakingEachMatch(t *testing.T) {
	name, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	data = data[:512<<10]

	var greedy bytes.Buffer
	w, err := other.NewWriter(&greedy)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := w.Write(data); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	if size := roundTrip(t, data); size > greedy.Len()*92/100 {
		t.Errorf("%d bytes, against %d", size, greedy.Len())
	}
}

func TestCompressStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Compress(ctx, noise(100)); err == nil {
		t.Error("no error")
	}
}
