# docker compose up --build
# The club is then at http://127.0.0.1:8000 and its mail at http://127.0.0.1:8025.
# Settings go in a .env file beside this one: see docs/hosting.md.
name: goniec

x-goniec: &goniec
  build: .
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    GONIEC_DATA_DIR: /data
    GONIEC_HOST: 0.0.0.0
    GONIEC_PORT: "8000"
    GONIEC_PUBLIC_URL: ${GONIEC_PUBLIC_URL:-http://127.0.0.1:${GONIEC_PORT:-8000}}
    GONIEC_REDIS_URL: ${GONIEC_REDIS_URL:-redis://redis:6379}
    GONIEC_SMTP_URL: ${GONIEC_SMTP_URL:-smtp://mailpit:1025}
  volumes:
    - data:/data # shared, so that all parts have the same secret and rule sets
  depends_on:
    redis:
      condition: service_healthy

services:
  api:
    <<: *goniec
    command: api
    ports:
      - 127.0.0.1:${GONIEC_PORT:-8000}:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=5)
      interval: 15s
      start_period: 15s

  worker:
    <<: *goniec
    command: worker

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command:
      [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 5m

  mailpit:
    image: axllent/mailpit:v1.30.1
    restart: unless-stopped
    ports:
      - 127.0.0.1:8025:8025 # this mail holds sign-in codes and hands

volumes:
  data:
  redis:
