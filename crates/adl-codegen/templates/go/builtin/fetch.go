package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// These ranges count as global unicast, yet lead into private networks.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),
	netip.MustParsePrefix("64:ff9b::/96"),
}

func isInternal(address netip.Addr) bool {
	address = address.Unmap()
	for _, prefix := range reserved {
		if prefix.Contains(address) {
			return true
		}
	}
	return !address.IsGlobalUnicast() || address.IsPrivate()
}

func (c Config) checkURL(target *url.URL) error {
	if target.Scheme != "http" && target.Scheme != "https" {
		return errors.New("only http and https URLs are allowed")
	}
	host := strings.ToLower(target.Hostname())
	for _, domain := range c.Allow {
		domain = strings.ToLower(domain)
		if host != "" && (host == domain || strings.HasPrefix(domain, ".") && strings.HasSuffix("."+host, domain)) {
			return nil
		}
	}
	return fmt.Errorf("%q is not among the allowed domains", host)
}

// client checks the address as it dials, so a second DNS answer can't slip past.
func (c Config) client() *http.Client {
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		peer, err := netip.ParseAddrPort(address)
		if err == nil && !c.AllowInternal && isInternal(peer.Addr()) {
			return errors.New("internal addresses are not allowed")
		}
		return err
	}}
	return &http.Client{
		Timeout:   c.Timeout,
		Transport: &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true},
		CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
			if len(earlier) >= 10 {
				return errors.New("too many redirects")
			}
			return c.checkURL(next.URL)
		},
	}
}

func (c Config) fetch(ctx context.Context, args map[string]any) (result, error) {
	method := strings.ToUpper(cmp.Or(text(args, "method"), http.MethodGet))
	if method != http.MethodGet && method != http.MethodHead {
		return nil, errors.New("only GET and HEAD are allowed")
	}
	request, err := http.NewRequestWithContext(ctx, method, text(args, "url"), nil)
	if err != nil {
		return nil, err
	}
	if err := c.checkURL(request.URL); err != nil {
		return nil, err
	}
	destination := text(args, "save_path")
	if destination != "" {
		if !c.AllowDownloads || method == http.MethodHead || !filepath.IsLocal(destination) {
			return nil, errors.New("save_path needs allow_downloads, GET and a path inside the download folder")
		}
		if destination, err = confine(filepath.Join(c.DownloadDir, destination), []string{c.DownloadDir}); err != nil {
			return nil, err
		}
	}
	sent, _ := args["headers"].(map[string]any)
	for name := range sent {
		request.Header.Set(name, text(sent, name))
	}
	start := time.Now()
	response, err := c.client().Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, int64(c.MaxBytes)+1))
	if err != nil {
		return nil, err
	}
	headers := map[string]string{}
	for name, values := range response.Header {
		headers[name] = strings.Join(values, ", ")
	}
	outcome := result{
		"url": text(args, "url"), "method": method, "status_code": response.StatusCode, "headers": headers,
		"duration_ms": time.Since(start).Milliseconds(), "truncated": len(body) > c.MaxBytes,
	}
	body = body[:min(len(body), c.MaxBytes)]
	if destination != "" {
		outcome["saved_to"], outcome["bytes_written"] = destination, len(body)
		return outcome, store(destination, body)
	}
	outcome["body"], outcome["bytes_read"] = string(body), len(body)
	return outcome, nil
}
