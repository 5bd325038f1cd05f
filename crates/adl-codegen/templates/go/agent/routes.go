package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/push"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/agent/internal/adl/settings"
)

const largestRequest = 32 << 20

// publicURL is where callers reach JSON-RPC.
func publicURL(port string) (*url.URL, error) {
	origin := "http://localhost:" + port
	if domain := os.Getenv("VERCEL_PROJECT_PRODUCTION_URL"); domain != "" && settings.Serverless() {
		origin = "https://" + domain
	}
	address, err := url.Parse(settings.Text("A2A_AGENT_URL", origin))
	if err != nil || address.Host == "" {
		return nil, errors.New("A2A_AGENT_URL must be an absolute URL")
	}
	if strings.Trim(address.Path, "/") == "" {
		address.Path = "/a2a"
	}
	return address, nil
}

// loadCard keeps the card as a map, so that no field is lost on the way.
func loadCard(address *url.URL) (card map[string]any, err error) {
	path := settings.Text("A2A_AGENT_CARD_PATH", ".well-known/agent-card.json")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("the agent card (A2A_AGENT_CARD_PATH): %w", err)
	}
	if err := json.Unmarshal(data, &card); err != nil || card == nil {
		return nil, fmt.Errorf("%s is not a JSON object", path)
	}
	card["supportedInterfaces"] = interfaces(address)
	capabilities, _ := card["capabilities"].(map[string]any)
	if capabilities == nil {
		capabilities = map[string]any{}
	}
	capabilities["streaming"] = settings.Bool("A2A_CAPABILITIES_STREAMING")
	capabilities["pushNotifications"] = settings.Bool("A2A_CAPABILITIES_PUSH_NOTIFICATIONS")
	card["capabilities"] = capabilities
	return card, nil
}

func interfaces(address *url.URL) []any {
	return []any{map[string]any{"url": address.String(), "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}}
}

// serveCard gives a function's card the address that it was asked at: a deployment has several.
func serveCard(card map[string]any) http.HandlerFunc {
	if !settings.Serverless() || settings.Get("A2A_AGENT_URL") != "" {
		return serveJSON(card)
	}
	return func(w http.ResponseWriter, r *http.Request) {
		own := maps.Clone(card)
		own["supportedInterfaces"] = interfaces(&url.URL{
			Scheme: cmp.Or(r.Header.Get("X-Forwarded-Proto"), "http"),
			Host:   cmp.Or(r.Header.Get("X-Forwarded-Host"), r.Host),
			Path:   "/a2a",
		})
		serveJSON(own)(w, r)
	}
}

func serveJSON(value any) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(value)
	}
}

func routes(worker *executor, gate *guard, address *url.URL, card map[string]any) (*http.ServeMux, error) {
	var capabilities a2a.AgentCapabilities
	if err := Decode(card["capabilities"], &capabilities); err != nil {
		return nil, fmt.Errorf("the agent card's capabilities: %w", err)
	}
	// Admitted callers share one task list.
	store := taskstore.NewInMemory(&taskstore.InMemoryStoreConfig{Authenticator: anyCaller})
	options := []a2asrv.RequestHandlerOption{a2asrv.WithCapabilityChecks(&capabilities), a2asrv.WithTaskStore(store)}
	if capabilities.PushNotifications {
		options = append(options, a2asrv.WithPushNotifications(push.NewInMemoryStore(), push.NewHTTPPushSender(nil)))
	}
	if capabilities.ExtendedAgentCard {
		var extended a2a.AgentCard
		if err := Decode(card, &extended); err != nil {
			return nil, fmt.Errorf("the extended agent card: %w", err)
		}
		options = append(options, a2asrv.WithExtendedAgentCard(&extended))
	}
	rpc := gate.protect(http.MaxBytesHandler(a2asrv.NewJSONRPCHandler(a2asrv.NewHandler(worker, options...)), largestRequest))
	mux := http.NewServeMux()
	mux.Handle("GET /health", serveJSON(map[string]string{"status": "healthy"}))
	mux.Handle("GET /.well-known/agent-card.json", serveCard(card))
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if path := strings.TrimSuffix(r.URL.Path, "/"); path == "/a2a" || path == strings.TrimSuffix(address.Path, "/") {
			rpc.ServeHTTP(w, r)
		} else {
			http.NotFound(w, r)
		}
	})
	return mux, nil
}

func anyCaller(context.Context) (string, error) { return "caller", nil }
