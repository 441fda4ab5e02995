package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"golang.org/x/sys/unix"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// guestID is the user and group id of a guest in a namespace of its own. It is not
// 0, since a program that root starts gets every capability in that namespace.
const guestID = 1000

// ProbeLoopback returns nil if [Spec.Loopback] works on this machine in the modes
// [Native] and [None]. Otherwise its error tells the user what that needs.
func ProbeLoopback() error { return probeLoopback() }

var probeLoopback = sync.OnceValue(func() error {
	// Some systems give a namespace but no rights in it, so all steps are tried.
	p, err := viaLauncher(&exec.Cmd{Args: []string{programName}}, Spec{Loopback: true}, preparations{}, nil)
	if err != nil {
		return i18n.Errorf(
			"this system gives a program no network of its own (%v); that needs unprivileged user "+
				"namespaces, which Ubuntu allows with sysctl kernel.apparmor_restrict_unprivileged_userns=0, "+
				"and a container with a seccomp profile that allows them",
			"dit systeem geeft een programma geen eigen netwerk (%v); dat vraagt user namespaces zonder "+
				"rechten, die Ubuntu toelaat met sysctl kernel.apparmor_restrict_unprivileged_userns=0, "+
				"en een container met een seccomp-profiel dat ze toelaat", err)
	}
	p.discard()
	return nil
})

// inOwnNetwork makes cmd start in a new network namespace, with the right to set
// that up. The user namespace is what gives an ordinary user that right.
func inOwnNetwork(cmd *exec.Cmd) {
	a := attributes(cmd)
	a.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNET
	a.UidMappings = []syscall.SysProcIDMap{{ContainerID: guestID, HostID: os.Geteuid(), Size: 1}}
	a.GidMappings = []syscall.SysProcIDMap{{ContainerID: guestID, HostID: os.Getegid(), Size: 1}}
	a.AmbientCaps = []uintptr{unix.CAP_NET_ADMIN}
}

// openLoopback brings up the interface lo, and keeps the right to do such things
// from the next program that this thread starts.
func openLoopback() error {
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return fmt.Errorf("opening a socket: %w", err)
	}
	defer unix.Close(fd)

	request, err := unix.NewIfreq("lo")
	if err == nil {
		request.SetUint16(unix.IFF_UP)
		err = unix.IoctlIfreq(fd, unix.SIOCSIFFLAGS, request)
	}
	if err != nil {
		return fmt.Errorf("bringing up the loopback: %w", err)
	}

	if err := unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up capabilities: %w", err)
	}
	return nil
}

// startUncontained starts a guest in mode None.
func startUncontained(spec Spec) (*Process, error) {
	if spec.Loopback {
		return viaLauncher(guestCommand(spec), spec, preparations{}, nil)
	}
	return connect(guestCommand(spec), spec, spec.Limits)
}

// nameFiles are what package net reads to find localhost, and a port by its name.
var nameFiles = []string{"/etc/hosts", "/etc/services"}

// networkCalls are what a guest with a network of its own may call besides: TCP
// and UDP, as package net uses them. A namespace does not keep other families in:
// a Unix socket with a path, for one, leads out of it.
func networkCalls() []seccomp.SyscallGroup {
	var sockets []seccomp.ArgumentConditions
	for _, family := range []uint64{unix.AF_INET, unix.AF_INET6} {
		for _, kind := range []struct{ base, protocol uint64 }{
			{unix.SOCK_STREAM, unix.IPPROTO_TCP}, {unix.SOCK_DGRAM, unix.IPPROTO_UDP},
		} {
			only := lacks(1, ^(kind.base | unix.SOCK_NONBLOCK | unix.SOCK_CLOEXEC))
			sockets = append(sockets, all(is(0, family), only, is(2, 0)), all(is(0, family), only, is(2, kind.protocol)))
		}
	}

	var options []seccomp.ArgumentConditions
	for _, level := range []struct {
		number uint64
		names  []uint64
	}{
		{unix.SOL_SOCKET, []uint64{
			unix.SO_REUSEADDR, unix.SO_REUSEPORT, unix.SO_BROADCAST, unix.SO_KEEPALIVE, unix.SO_LINGER,
			unix.SO_RCVBUF, unix.SO_SNDBUF,
		}},
		{unix.IPPROTO_TCP, []uint64{unix.TCP_NODELAY, unix.TCP_KEEPIDLE, unix.TCP_KEEPINTVL, unix.TCP_KEEPCNT}},
		{unix.IPPROTO_IPV6, []uint64{unix.IPV6_V6ONLY}},
	} {
		for _, name := range level.names {
			options = append(options, all(is(1, level.number), is(2, name)))
		}
	}

	return []seccomp.SyscallGroup{
		allowAll(`bind listen accept4 connect shutdown getsockname getpeername
			sendto recvfrom sendmsg recvmsg sendfile splice`),
		allowIf("socket", sockets...),
		allowIf("setsockopt", options...),
		allowIf("getsockopt", all(is(1, unix.SOL_SOCKET))),
	}
}
