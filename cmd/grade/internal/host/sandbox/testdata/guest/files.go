package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"
)

var _ = add(map[string]command{
	"streams":  func([]string) (any, error) { return streams, nil },
	"write":    func(a []string) (any, error) { return "", os.WriteFile(a[0], []byte(a[1]), 0o666) },
	"mkdir":    func(a []string) (any, error) { return "", os.MkdirAll(a[0], 0o777) },
	"rename":   func(a []string) (any, error) { return "", os.Rename(a[0], a[1]) },
	"remove":   func(a []string) (any, error) { return "", os.Remove(a[0]) },
	"clear":    func(a []string) (any, error) { return "", os.RemoveAll(a[0]) },
	"truncate": func(a []string) (any, error) { return "", os.Truncate(a[0], int64(number(a[1]))) },
	"chmod":    func(a []string) (any, error) { return "", os.Chmod(a[0], 0o777) },
	"chown":    func(a []string) (any, error) { return "", os.Chown(a[0], os.Getuid(), os.Getgid()) },
	"chtimes":  func(a []string) (any, error) { return "", os.Chtimes(a[0], time.Unix(1, 0), time.Unix(1, 0)) },
	"link":     func(a []string) (any, error) { return "", os.Link(a[0], a[1]) },
	"symlink":  func(a []string) (any, error) { return "", os.Symlink(a[0], a[1]) },
	"read": func(a []string) (any, error) {
		content, err := os.ReadFile(a[0])
		return string(content), err
	},
	"list": func(a []string) (any, error) {
		entries, err := os.ReadDir(a[0])
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names, err
	},
	"open": func(a []string) (any, error) {
		return "", with(a[0], number(a[1]), func(*os.File) error { return nil })
	},
	"copy": func(a []string) (any, error) {
		return "", with(a[0], os.O_RDONLY, func(from *os.File) error {
			return with(a[1], os.O_WRONLY|os.O_CREATE, func(to *os.File) error {
				_, err := io.Copy(to, from)
				return errors.Join(err, to.Sync())
			})
		})
	},
	"append": func(a []string) (any, error) {
		return "", with(a[0], os.O_WRONLY|os.O_CREATE|os.O_APPEND, func(f *os.File) error {
			_, err := f.Write(make([]byte, number(a[1])))
			return err
		})
	},
	"write-at": func(a []string) (any, error) {
		return "", with(a[0], os.O_WRONLY|os.O_CREATE, func(f *os.File) error {
			_, err := f.WriteAt([]byte("x"), int64(number(a[1])))
			return err
		})
	},
	"flood": func(a []string) (any, error) {
		return "", with(a[0], os.O_WRONLY|os.O_CREATE, func(f *os.File) error {
			for range 2000 {
				if _, err := f.Write(make([]byte, 10_000)); err != nil {
					return err
				}
				time.Sleep(time.Millisecond)
			}
			return nil
		})
	},
	"temp": func([]string) (any, error) {
		f, err := os.CreateTemp("", "")
		if err != nil {
			return nil, err
		}
		return filepath.Base(f.Name()), f.Close()
	},
})

func with(name string, flag int, use func(*os.File) error) error {
	f, err := os.OpenFile(name, flag, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(use(f), f.Close())
}
