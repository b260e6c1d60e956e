package guard

import (
	"net/netip"
	"slices"
	"strings"
)

func prefixes(texts ...string) (list []netip.Prefix) {
	for _, text := range texts {
		list = append(list, netip.MustParsePrefix(text))
	}
	return list
}

var (
	// From IANA's registries of special-purpose addresses. IPv6 outside globalUnicast is never public.
	specialPurpose = prefixes(
		"0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12",
		"192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "192.168.0.0/16", "198.18.0.0/15",
		"198.51.100.0/24", "203.0.113.0/24", "224.0.0.0/3",
		"2001::/23", "2001:db8::/32", "3fff::/20",
	)
	globalUnicast = netip.MustParsePrefix("2000::/3")
	nat64         = netip.MustParsePrefix("64:ff9b::/96")
	sixToFour     = netip.MustParsePrefix("2002::/16")
)

// isPublic judges an address that embeds IPv4 by the IPv4 address that it leads to.
func isPublic(address netip.Addr) bool {
	address = address.Unmap()
	octets := address.As16()
	switch {
	case nat64.Contains(address):
		return isPublic(netip.AddrFrom4([4]byte(octets[12:])))
	case sixToFour.Contains(address):
		return isPublic(netip.AddrFrom4([4]byte(octets[2:])))
	}
	if address.Is6() && !globalUnicast.Contains(address) {
		return false
	}
	isSpecial := slices.ContainsFunc(specialPurpose, func(p netip.Prefix) bool { return p.Contains(address) })
	return address.IsValid() && !isSpecial
}

var localSuffixes = []string{
	".localhost", ".local", ".localdomain", ".internal", ".lan", ".home", ".corp", ".home.arpa",
}

// isLocalHost judges a normalized host without a lookup, which is all that can be done behind a proxy.
func isLocalHost(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return !isPublic(address)
	}
	dot := strings.LastIndexByte(host, '.')
	if dot < 0 {
		return true
	}
	// No top-level domain starts with a digit, and resolvers read 127.1 or 0x7f.0x1 as an address.
	if first := host[dot+1]; '0' <= first && first <= '9' {
		return true
	}
	return slices.ContainsFunc(localSuffixes, func(suffix string) bool { return strings.HasSuffix(host, suffix) })
}

// Mail, shell and database ports, where a crafted selector could pass for a command.
var servicePorts = []int{
	22, 23, 25, 110, 143, 445, 465, 587, 993, 995,
	1433, 3306, 3389, 5432, 5900, 6379, 9200, 11211, 27017,
}
