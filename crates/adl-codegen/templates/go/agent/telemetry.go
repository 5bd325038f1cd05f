package agent

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetricgrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetrichttp"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/exporters/prometheus"
	"go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/resource"
	"go.opentelemetry.io/otel/sdk/trace"

	"example.com/agent/internal/adl/settings"
)

// otlpTarget returns where a signal (TRACES or METRICS) goes.
func otlpTarget(signal string) (endpoint string, grpc bool) {
	const prefix = "A2A_OTEL_EXPORTER_OTLP_"
	grpc = settings.Text(prefix+signal+"_PROTOCOL", settings.Get(prefix+"PROTOCOL")) == "grpc"
	fallback := "http://localhost:4318"
	if grpc {
		fallback = "http://localhost:4317"
	}
	own := settings.Get(prefix + signal + "_ENDPOINT")
	if endpoint = own; own == "" {
		endpoint = settings.Text(prefix+"ENDPOINT", fallback)
	}
	if !strings.Contains(endpoint, "://") {
		endpoint = "http://" + endpoint
	}
	endpoint = strings.TrimRight(endpoint, "/")
	suffix := "/v1/" + strings.ToLower(signal)
	if parsed, err := url.Parse(endpoint); err == nil && !grpc && (own == "" || parsed.Path == "") {
		endpoint = strings.TrimSuffix(endpoint, suffix) + suffix
	}
	return endpoint, grpc
}

// startTelemetry installs the global providers and returns what flushes them.
func startTelemetry(ctx context.Context) (flush []func(context.Context) error, err error) {
	about := resource.NewSchemaless(attribute.String("service.name", settings.Manifest.Name), attribute.String("service.version", settings.Manifest.Version))
	switch settings.Text("A2A_OTEL_TRACES_EXPORTER", "none") {
	case "none":
	case "otlp":
		var exporter trace.SpanExporter
		if endpoint, grpc := otlpTarget("TRACES"); grpc {
			exporter, err = otlptracegrpc.New(ctx, otlptracegrpc.WithEndpointURL(endpoint))
		} else {
			exporter, err = otlptracehttp.New(ctx, otlptracehttp.WithEndpointURL(endpoint))
		}
		if err != nil {
			return nil, err
		}
		provider := trace.NewTracerProvider(trace.WithBatcher(exporter), trace.WithResource(about))
		otel.SetTracerProvider(provider)
		flush = append(flush, provider.Shutdown)
	default:
		return nil, errors.New("A2A_OTEL_TRACES_EXPORTER must be otlp or none")
	}
	reader, err := metricReader(ctx)
	if err != nil || reader == nil {
		return flush, err
	}
	provider := metric.NewMeterProvider(metric.WithReader(reader), metric.WithResource(about))
	otel.SetMeterProvider(provider)
	return append(flush, provider.Shutdown), nil
}

func metricReader(ctx context.Context) (reader metric.Reader, err error) {
	switch settings.Text("A2A_OTEL_METRICS_EXPORTER", "none") {
	case "none":
		return nil, nil
	case "otlp":
		var exporter metric.Exporter
		if endpoint, grpc := otlpTarget("METRICS"); grpc {
			exporter, err = otlpmetricgrpc.New(ctx, otlpmetricgrpc.WithEndpointURL(endpoint))
		} else {
			exporter, err = otlpmetrichttp.New(ctx, otlpmetrichttp.WithEndpointURL(endpoint))
		}
		if err != nil {
			return nil, err
		}
		return metric.NewPeriodicReader(exporter), nil
	case "prometheus":
		const prefix = "A2A_OTEL_EXPORTER_PROMETHEUS_"
		listener, err := net.Listen("tcp", net.JoinHostPort(settings.Get(prefix+"HOST"), settings.Text(prefix+"PORT", "9090")))
		if err != nil {
			return nil, fmt.Errorf("%sPORT: %w", prefix, err)
		}
		web := &http.Server{Handler: promhttp.Handler(), ReadHeaderTimeout: 30 * time.Second}
		go func() { _ = web.Serve(listener) }()
		return prometheus.New()
	}
	return nil, errors.New("A2A_OTEL_METRICS_EXPORTER must be otlp, prometheus or none")
}
