apiVersion: apps.example.com/v1alpha1
kind: App
metadata:
  name: shop
spec:
  image: example.com/shop:1.0
  replicas: 2
  storage: 1Gi
  host: shop.example.com
  settings:
    CURRENCY: EUR
