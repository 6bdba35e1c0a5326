# Runs a kernel on four pods. See docs/launchers.md.
#
#   ./dsm secret | kubectl create secret generic pagewire --from-file=secret=/dev/stdin
#   kubectl apply -f docker/kubernetes.yaml
#   kubectl logs -f -l job-name=pagewire --prefix
apiVersion: v1
kind: Service
metadata:
  name: pagewire
spec:
  # Headless, so that each pod has a name of its own: pagewire-0.pagewire is rank 0.
  clusterIP: None
  # The name must resolve while the job is still forming.
  publishNotReadyAddresses: true
  selector:
    job-name: pagewire
---
apiVersion: batch/v1
kind: Job
metadata:
  name: pagewire
spec:
  completionMode: Indexed
  # All nodes run at once. Change these two and DSM_NODES together.
  completions: 4
  parallelism: 4
  # A lost node takes its pages with it, and a new pod cannot take its place.
  backoffLimit: 0
  template:
    spec:
      subdomain: pagewire
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: node
          # Built from docker/Dockerfile. Put your registry's name for it here.
          image: pagewire
          imagePullPolicy: IfNotPresent
          args: [node, jacobi]
          # Kubernetes adds JOB_COMPLETION_INDEX, which is the rank.
          env:
            - name: DSM_NODES
              value: "4"
            - name: DSM_COORDINATOR
              value: pagewire-0.pagewire:7400
            - name: DSM_SECRET_FILE
              value: /etc/pagewire/secret
            # Pods are scheduled and pull the image at different times.
            - name: DSM_JOIN_TIMEOUT
              value: 5m
            # Keeps out the pods of an earlier Job with the same name.
            - name: DSM_JOB
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['controller-uid']
          resources:
            requests:
              cpu: "1"
              memory: 1Gi
            # The heap and the budget for pages follow from this. A CPU limit would stall the other nodes too.
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: secret
              mountPath: /etc/pagewire
              readOnly: true
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: secret
          secret:
            secretName: pagewire
            defaultMode: 0440
        - name: tmp
          emptyDir: {}
