package main

import "net"

var listeners []net.Listener

var _ = add(map[string]command{
	"listen": func(a []string) (any, error) {
		listener, err := net.Listen("tcp", a[0])
		if err != nil {
			return nil, err
		}
		listeners = append(listeners, listener)
		return listener.Addr(), nil
	},
})
