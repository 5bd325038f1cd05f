package agent

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/inference-gateway/adk/server/middlewares"

	"example.com/agent/internal/adl/settings"
)

const claimsKey = middlewares.ClaimsContextKey

// guard admits a caller who passes every scheme of any one alternative.
type guard struct {
	alternatives [][]credential
	issuer       string
	token        string
	verifier     *oidc.IDTokenVerifier
}

type credential struct {
	settings.Scheme
	secret string
}

func newGuard(ctx context.Context) (*guard, error) {
	g, security := &guard{}, settings.Manifest.Security
	for _, names := range security.Requirements {
		var all []credential
		for _, name := range names {
			scheme := security.Schemes[name]
			all = append(all, credential{scheme, settings.Get(scheme.Variable)})
		}
		g.alternatives = append(g.alternatives, all)
	}
	if settings.Bool("A2A_AUTH_ENABLED") {
		// An empty alternative admits anyone, which switching auth on must rule out.
		g.alternatives = slices.DeleteFunc(g.alternatives, func(all []credential) bool { return len(all) == 0 })
		bearer := settings.Scheme{Type: "bearer", Variable: "A2A_AUTH_TOKEN (or A2A_AUTH_ISSUER_URL with A2A_AUTH_CLIENT_ID)"}
		g.alternatives = append(g.alternatives, []credential{{Scheme: bearer}})
	}
	if g.alternatives == nil {
		return g, nil
	}
	g.token, g.issuer = settings.Get("A2A_AUTH_TOKEN"), settings.Get("A2A_AUTH_ISSUER_URL")
	if g.issuer != "" {
		audience := settings.Get("A2A_AUTH_CLIENT_ID")
		if audience == "" {
			return nil, errors.New("A2A_AUTH_ISSUER_URL needs A2A_AUTH_CLIENT_ID")
		}
		provider, err := oidc.NewProvider(oidc.ClientContext(ctx, &http.Client{Timeout: 30 * time.Second}), g.issuer)
		if err != nil {
			return nil, fmt.Errorf("A2A_AUTH_ISSUER_URL: %w", err)
		}
		g.verifier = provider.Verifier(&oidc.Config{ClientID: audience})
	}
	var ways []string
	for _, all := range g.alternatives {
		var missing []string
		for _, c := range all {
			if c.secret == "" && (c.Type != "bearer" || g.token == "" && g.verifier == nil) {
				missing = append(missing, c.Variable)
			}
		}
		if missing == nil {
			return g, nil
		}
		ways = append(ways, strings.Join(missing, " and "))
	}
	return nil, fmt.Errorf("callers must authenticate, but no one could: set %s", strings.Join(ways, ", or "))
}

func matches(given, secret string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(secret))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1 && secret != ""
}

// presented returns what the request offers for the scheme.
func (c credential) presented(r *http.Request) string {
	switch {
	case c.Type == "bearer":
		if kind, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(kind, "bearer") {
			return token
		}
	case c.Type == "basic":
		if user, password, found := r.BasicAuth(); found {
			return user + ":" + password
		}
	case c.In == "query":
		return r.URL.Query().Get(c.Name)
	case c.In == "cookie":
		if cookie, err := r.Cookie(c.Name); err == nil {
			return cookie.Value
		}
	default:
		return r.Header.Get(c.Name)
	}
	return ""
}

func (g *guard) protect(next http.Handler) http.Handler {
	if g.alternatives == nil {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := r.Context()
		fails := func(c credential) bool {
			given := c.presented(r)
			if matches(given, c.secret) || c.Type == "bearer" && matches(given, g.token) {
				return false
			}
			if c.Type != "bearer" || g.verifier == nil {
				return true
			}
			var claims map[string]any
			token, err := g.verifier.Verify(ctx, given)
			if err != nil || token.Claims(&claims) != nil {
				return true
			}
			ctx = context.WithValue(ctx, claimsKey, claims)
			return false
		}
		for _, all := range g.alternatives {
			if !slices.ContainsFunc(all, fails) {
				next.ServeHTTP(w, r.WithContext(ctx))
				return
			}
		}
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "missing or wrong credentials", http.StatusUnauthorized)
	})
}

// declare adds the bearer token to the card, unless the card has a scheme of that name.
func (g *guard) declare(card map[string]any) {
	if !settings.Bool("A2A_AUTH_ENABLED") {
		return
	}
	name, scheme := "bearer", map[string]any{"httpAuthSecurityScheme": map[string]any{"scheme": "Bearer"}}
	if g.verifier != nil {
		discovery := strings.TrimRight(g.issuer, "/") + "/.well-known/openid-configuration"
		name, scheme = "oidc", map[string]any{"openIdConnectSecurityScheme": map[string]any{"openIdConnectUrl": discovery}}
	}
	schemes, _ := card["securitySchemes"].(map[string]any)
	if schemes == nil {
		schemes = map[string]any{}
	}
	if schemes[name] == nil {
		schemes[name] = scheme
		requirements, _ := card["securityRequirements"].([]any)
		card["securitySchemes"] = schemes
		card["securityRequirements"] = append(requirements, map[string]any{"schemes": map[string]any{name: map[string]any{"list": []any{}}}})
	}
}
