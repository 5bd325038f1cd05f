package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"example.com/agent/internal/adl/settings"
)

type toolCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type chatMessage struct {
	Role       string     `json:"role"`
	Content    string     `json:"content"`
	ToolCalls  []toolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
}

// model speaks OpenAI's chat completions.
type model struct {
	endpoint, key string
	options       map[string]any
	retries       int
	client        http.Client
}

func newModel() (*model, error) {
	const prefix = "A2A_AGENT_CLIENT_"
	provider := settings.Get(prefix + "PROVIDER")
	name := strings.TrimPrefix(settings.Get(prefix+"MODEL"), provider+"/")
	base, query := settings.Get(prefix+"BASE_URL"), ""
	if base == "" {
		base = settings.Manifest.Providers[provider]
	} else if provider != "" {
		query = "?provider=" + url.QueryEscape(provider)
	}
	if base == "" || name == "" {
		return nil, errors.New("set A2A_AGENT_CLIENT_MODEL, and A2A_AGENT_CLIENT_BASE_URL or a known A2A_AGENT_CLIENT_PROVIDER")
	}
	m := &model{
		endpoint: strings.TrimRight(base, "/") + "/chat/completions" + query,
		key:      settings.Text(prefix+"API_KEY", settings.Get(strings.ToUpper(strings.ReplaceAll(provider, "-", "_"))+"_API_KEY")),
		options:  map[string]any{"model": name},
		retries:  settings.Int(prefix+"MAX_RETRIES", 3),
		client:   http.Client{Timeout: settings.Duration(prefix+"TIMEOUT", 30*time.Second)},
	}
	if settings.Get(prefix+"TEMPERATURE") != "" {
		m.options["temperature"] = settings.Float(prefix + "TEMPERATURE")
	}
	if tokens := settings.Int(prefix+"MAX_TOKENS", 0); tokens > 0 {
		m.options["max_tokens"] = tokens
	}
	return m, nil
}

func (m *model) complete(ctx context.Context, messages []chatMessage, tools []checkedTool) (chatMessage, error) {
	request := map[string]any{"messages": messages}
	for key, value := range m.options {
		request[key] = value
	}
	var offered []any
	for _, tool := range tools {
		function := map[string]any{"name": tool.GetName(), "description": tool.GetDescription(), "parameters": parameters(tool)}
		offered = append(offered, map[string]any{"type": "function", "function": function})
	}
	if offered != nil {
		request["tools"] = offered
	}
	body, err := json.Marshal(request)
	if err != nil {
		return chatMessage{}, err
	}
	for attempt := 0; ; attempt++ {
		reply, transient, err := m.post(ctx, body)
		if !transient || attempt >= m.retries || !sleep(ctx, 500*time.Millisecond<<min(attempt, 6)) {
			return reply, err
		}
	}
}

// post keeps the URL and the provider's error text out of its errors: either may hold a key.
func (m *model) post(ctx context.Context, body []byte) (reply chatMessage, transient bool, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, m.endpoint, bytes.NewReader(body))
	if err != nil {
		return reply, false, errors.New("the model's base URL is not valid")
	}
	request.Header.Set("Content-Type", "application/json")
	if m.key != "" {
		request.Header.Set("Authorization", "Bearer "+m.key)
	}
	response, err := m.client.Do(request)
	if err != nil {
		return reply, true, fmt.Errorf("the model can't be reached: %w", errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }()
	if status := response.StatusCode; status != http.StatusOK {
		return reply, status == http.StatusTooManyRequests || status >= 500, fmt.Errorf("the model answered with HTTP %d", status)
	}
	var completion struct {
		Choices []struct{ Message chatMessage }
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, 64<<20)).Decode(&completion); err != nil || len(completion.Choices) == 0 {
		return reply, false, errors.New("the model's answer is not a chat completion")
	}
	reply = completion.Choices[0].Message
	reply.Role = "assistant"
	return reply, false, nil
}

// sleep returns false if the context ended first.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}
